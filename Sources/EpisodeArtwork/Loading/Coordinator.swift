import EpisodeBase
import Foundation

/// Runs one job for each address, however many are waiting for it, and remembers the outcomes.
///
/// A job looks on disk first, and goes to the network if it still has waiters after that. Either stage ends by decoding
/// the image once for each size that is wanted.
///
/// It uses a lock and not an actor, so that a memory hit is synchronous and a cancellation cannot overtake its request.
/// Continuations are resumed and tasks are cancelled outside the lock, since a cancellation handler takes it too.
final class Coordinator<Image: Sendable>: @unchecked Sendable {
    typealias Decode = @Sendable (Data, PixelSize?) throws -> DecodedImage?

    struct DecodedImage {
        let image: Image
        /// The bytes that it takes in memory.
        let cost: Int
    }

    struct Waiter {
        let targetSize: PixelSize?
        /// Nil for a prefetch.
        let continuation: CheckedContinuation<Image, any Error>?

        var isPrefetch: Bool { continuation == nil }
    }

    /// Names a waiter, so that it can leave. Prefetches of one address and size count as one.
    enum Ticket: Hashable {
        case request(UUID)
        case prefetch(PixelSize?)
    }

    /// Each has a queue of its own, so that images on disk never wait behind a slow server.
    private enum Stage: CaseIterable { case disk, network }

    private struct Job {
        var stage: Stage
        var waiters: [Ticket: Waiter] = [:]
        /// Nil while the job is queued.
        var task: Task<Void, Never>?
    }

    private struct ImageKey: Hashable {
        let url: URL
        let targetSize: PixelSize?
    }

    private struct Failure {
        let error: ArtworkError
        let time = ContinuousClock.now

        var ageInSeconds: TimeInterval { (.now - time) / .seconds(1) }
    }

    private static var concurrentDiskReads: Int { 4 }
    private static var rememberedFailures: Int { 20_000 }

    let source: ArtworkSource
    private let decode: Decode
    private let retryInterval: TimeInterval
    private let concurrentDownloads: Int

    /// Guards all the properties below it.
    private let lock = NSLock()
    private var jobs: [URL: Job] = [:]
    private var queues: [Stage: TurnQueue<URL>] = [.disk: TurnQueue(), .network: TurnQueue()]
    private var images: LRUCache<ImageKey, Image>
    private var failures: LRUCache<URL, Failure>

    init(_ configuration: ArtworkConfiguration, decode: @escaping Decode) {
        source = ArtworkSource(configuration)
        self.decode = decode
        retryInterval = configuration.retryInterval
        concurrentDownloads = max(configuration.maximumConcurrentDownloads, 1)
        images = LRUCache(costLimit: configuration.maximumMemoryBytes)
        failures = LRUCache(costLimit: Self.rememberedFailures)
    }

    var memoryCost: Int { lock.withLock { images.cost } }

    func state(for url: URL, targetSize: PixelSize?) -> ArtworkState<Image> {
        lock.withLock { knownState(of: url, targetSize: targetSize) }
    }

    func forgetImages() { lock.withLock { images.removeAll() } }

    func forgetFailures() { lock.withLock { failures.removeAll() } }

    /// Answers the waiter at once if the outcome is known, and otherwise adds it to the address's job.
    func join(_ url: URL, ticket: Ticket, waiter: Waiter) {
        let answer: Result<Image, any Error>? = lock.withLock {
            switch knownState(of: url, targetSize: waiter.targetSize) {
            case .loaded(let image):
                return .success(image)
            case .failed(let error):
                return .failure(error)
            case .placeholder:
                // A task that is already cancelled has called `leave`, and will not call it again.
                if !waiter.isPrefetch, Task.isCancelled { return .failure(CancellationError()) }
                let firstStage: Stage = source.disk == nil ? .network : .disk
                jobs[url, default: Job(stage: firstStage)].waiters[ticket] = waiter
                schedule(url)
                return nil
            }
        }
        if let answer { waiter.continuation?.resume(with: answer) }
    }

    /// Removes a waiter, and cancels its job if it was the last.
    func leave(_ url: URL, ticket: Ticket) {
        var waiter: Waiter?
        var abandonedTask: Task<Void, Never>?
        lock.withLock {
            waiter = jobs[url]?.waiters.removeValue(forKey: ticket)
            schedule(url)
            if let job = jobs[url], job.waiters.isEmpty { abandonedTask = job.task }
        }
        abandonedTask?.cancel()
        waiter?.continuation?.resume(throwing: CancellationError())
    }

    // MARK: Called with the lock held

    private func knownState(of url: URL, targetSize: PixelSize?) -> ArtworkState<Image> {
        if let image = images.value(for: ImageKey(url: url, targetSize: targetSize)) { return .loaded(image) }
        if let failure = failures.value(for: url), failure.ageInSeconds < retryInterval {
            return .failed(failure.error)
        }
        return .placeholder
    }

    /// Queues a job that is not running at its waiters' priority, or drops it if it has none. Then starts as many
    /// jobs as there is room for.
    private func schedule(_ url: URL) {
        if let job = jobs[url], job.task == nil {
            if job.waiters.isEmpty {
                queues[job.stage]?.remove(url)
                jobs[url] = nil
            } else {
                enqueue(job, for: url)
            }
        }
        for stage in Stage.allCases {
            while let next = queues[stage]?.startNext() {
                jobs[next]?.task = Task.detached { await self.run(next, stage: stage) }
            }
        }
    }

    /// Visible rows go before prefetches, which also leave one turn free for them unless there is only one.
    private func enqueue(_ job: Job, for url: URL) {
        let limit = job.stage == .disk ? Self.concurrentDiskReads : concurrentDownloads
        if job.waiters.values.allSatisfy(\.isPrefetch) {
            queues[job.stage]?.enqueue(url, limit: limit - 1, priority: .low)
        } else {
            queues[job.stage]?.enqueue(url, limit: limit)
        }
    }

    /// If the job still has waiters, as after a miss on disk or a cancelled download, it goes on to the network.
    private func finish(_ stage: Stage, of url: URL) {
        queues[stage]?.finishOne()
        jobs[url]?.task = nil
        jobs[url]?.stage = .network
        schedule(url)
    }

    // MARK: Called in a job's task

    /// Every path finishes the stage exactly once. A cancelled job stays until then, so that two downloads of one
    /// address never overlap.
    private func run(_ url: URL, stage: Stage) async {
        do {
            guard let data = try await data(for: url, from: stage) else {
                lock.withLock { finish(stage, of: url) }
                return
            }
            while let waiter = nextWaiterOrFinish(stage, of: url) {
                let decoded = try decodeImage(data, from: url, targetSize: waiter.targetSize)
                deliver(decoded, for: url, targetSize: waiter.targetSize)
            }
        } catch let error as ArtworkError {
            // Otherwise every retry would read the same bad file.
            if error.code == .decodingFailed { await source.disk?.remove(url) }
            fail(stage, of: url, with: error)
        } catch {
            // The download was cancelled.
            lock.withLock { finish(stage, of: url) }
        }
    }

    /// Nil when the image is not on disk.
    private func data(for url: URL, from stage: Stage) async throws -> Data? {
        switch stage {
        case .disk: return await source.disk?.data(for: url)
        case .network: return try await source.download(url)
        }
    }

    /// Looking and finishing are one step, so that a waiter who joins in between does not cause a second download.
    private func nextWaiterOrFinish(_ stage: Stage, of url: URL) -> Waiter? {
        lock.withLock {
            let waiter = jobs[url]?.waiters.values.first
            if waiter == nil { finish(stage, of: url) }
            return waiter
        }
    }

    private func decodeImage(_ data: Data, from url: URL, targetSize: PixelSize?) throws -> DecodedImage {
        do {
            if let decoded = try decode(data, targetSize) { return decoded }
        } catch {
            throw ArtworkError(.decodingFailed, "the image cannot be decoded: \(error)", at: url)
        }
        throw ArtworkError(.decodingFailed, "the image cannot be decoded", at: url)
    }

    /// Caches the image, and hands it to all who wait for this size.
    private func deliver(_ decoded: DecodedImage, for url: URL, targetSize: PixelSize?) {
        let served: [Waiter] = lock.withLock {
            // Images that cost nothing would never be evicted.
            images.insert(decoded.image, for: ImageKey(url: url, targetSize: targetSize), cost: max(decoded.cost, 1))
            let matching = jobs[url]?.waiters.filter { $0.value.targetSize == targetSize } ?? [:]
            for ticket in matching.keys { jobs[url]?.waiters[ticket] = nil }
            return Array(matching.values)
        }
        for waiter in served { waiter.continuation?.resume(returning: decoded.image) }
    }

    /// Remembers the failure, ends the job, and throws the error to all its waiters.
    private func fail(_ stage: Stage, of url: URL, with error: ArtworkError) {
        let job: Job? = lock.withLock {
            failures.insert(Failure(error: error), for: url, cost: 1)
            let job = jobs.removeValue(forKey: url)
            finish(stage, of: url)
            return job
        }
        guard let job else { return }
        for waiter in job.waiters.values { waiter.continuation?.resume(throwing: error) }
    }
}
