import Foundation

/// Runs one job for each address, however many are waiting for it, and remembers the outcomes.
///
/// It uses a lock and not an actor, so that a memory hit is synchronous and a cancellation cannot overtake its request.
final class Coordinator<Image: Sendable>: @unchecked Sendable {
    typealias Decode = @Sendable (Data, PixelSize?) throws -> (image: Image, cost: Int)?

    struct Waiter {
        let targetSize: PixelSize?
        /// Nil for a prefetch.
        let continuation: CheckedContinuation<Image, any Error>?
    }

    enum Ticket: Hashable {
        case request(UUID)
        case prefetch(PixelSize?)
    }

    /// Each has a lane of its own, so that images on disk never wait behind a slow server.
    private enum Stage: CaseIterable { case disk, network }

    private struct Job {
        var stage: Stage
        var waiters: [Ticket: Waiter] = [:]
        var task: Task<Void, Never>?
    }

    private struct Key: Hashable {
        let url: URL
        let targetSize: PixelSize?
    }

    let source: ArtworkSource
    private let decode: Decode
    private let retryInterval: TimeInterval
    private let lock = NSLock()
    private var jobs: [URL: Job] = [:]
    private var lanes: [Stage: Lane<URL>]
    private var images: LRUCache<Key, Image>
    private var failures = LRUCache<URL, (error: ArtworkError, time: ContinuousClock.Instant)>(costLimit: 20_000)

    init(_ configuration: ArtworkConfiguration, decode: @escaping Decode) {
        source = ArtworkSource(configuration)
        self.decode = decode
        retryInterval = configuration.retryInterval
        images = LRUCache(costLimit: configuration.maximumMemoryBytes)
        lanes = [.disk: Lane(limit: 4), .network: Lane(limit: configuration.maximumConcurrentDownloads)]
    }

    var memoryCost: Int { lock.withLock { images.cost } }

    func state(for url: URL, targetSize: PixelSize?) -> ArtworkState<Image> {
        lock.withLock { knownState(Key(url: url, targetSize: targetSize)) }
    }

    func forgetImages() { lock.withLock { images.removeAll() } }

    func forgetFailures() { lock.withLock { failures.removeAll() } }

    func join(_ url: URL, ticket: Ticket, waiter: Waiter) {
        // A continuation is resumed outside the lock, which a cancellation handler may be waiting for.
        let answer: Result<Image, any Error>? = lock.withLock {
            switch knownState(Key(url: url, targetSize: waiter.targetSize)) {
            case .loaded(let image): return .success(image)
            case .failed(let error): return .failure(error)
            case .placeholder where waiter.continuation != nil && Task.isCancelled: return .failure(CancellationError())
            case .placeholder:
                jobs[url, default: Job(stage: source.disk == nil ? .network : .disk)].waiters[ticket] = waiter
                schedule(url)
                return nil
            }
        }
        if let answer { waiter.continuation?.resume(with: answer) }
    }

    func leave(_ url: URL, ticket: Ticket) {
        let (waiter, abandoned) = lock.withLock {
            let waiter = jobs[url]?.waiters.removeValue(forKey: ticket)
            schedule(url)
            return (waiter, jobs[url]?.waiters.isEmpty == true ? jobs[url]?.task : nil)
        }
        abandoned?.cancel()
        waiter?.continuation?.resume(throwing: CancellationError())
    }

    private func knownState(_ key: Key) -> ArtworkState<Image> {
        if let image = images.value(for: key) { return .loaded(image) }
        guard let failure = failures.value(for: key.url), (.now - failure.time) / .seconds(1) < retryInterval else {
            return .placeholder
        }
        return .failed(failure.error)
    }

    /// Puts a job that is not running where its waiters want it, and starts what there is room for. The lock is held.
    private func schedule(_ url: URL) {
        if let job = jobs[url], job.task == nil {
            if job.waiters.isEmpty {
                lanes[job.stage]?.withdraw(url)
                jobs[url] = nil
            } else {
                lanes[job.stage]?.wait(url, isVisible: job.waiters.values.contains { $0.continuation != nil })
            }
        }
        for stage in Stage.allCases {
            while let next = lanes[stage]?.start() {
                jobs[next]?.task = Task.detached { await self.run(next, stage: stage) }
            }
        }
    }

    /// A cancelled job stays until it has ended, so that two downloads of one address never overlap.
    private func run(_ url: URL, stage: Stage) async {
        var failure: ArtworkError?
        do {
            if let data = stage == .disk ? await source.disk?.data(for: url) : try await source.download(url) {
                return try serveWaiters(of: url, from: data, stage: stage)
            }
        } catch {
            failure = error as? ArtworkError
            if failure?.code == .decodingFailed { await source.disk?.remove(url) }
        }
        let refused: [Waiter] = lock.withLock {
            defer { end(url, stage: stage) }
            guard let failure else { return [] }
            failures.insert((failure, .now), for: url, cost: 1)
            return jobs.removeValue(forKey: url).map { Array($0.waiters.values) } ?? []
        }
        if let failure { for waiter in refused { waiter.continuation?.resume(throwing: failure) } }
    }

    /// Decodes each size that is wanted, also by those who come meanwhile, and then ends the job.
    private func serveWaiters(of url: URL, from data: Data, stage: Stage) throws {
        while let waiter = nextWaiterOrEnd(of: url, stage: stage) {
            let decoded: (image: Image, cost: Int)?
            do {
                decoded = try decode(data, waiter.targetSize)
            } catch {
                throw ArtworkError(.decodingFailed, "the image cannot be decoded: \(error)", at: url)
            }
            guard let decoded else { throw ArtworkError(.decodingFailed, "the image cannot be decoded", at: url) }
            let served = lock.withLock {
                images.insert(
                    decoded.image, for: Key(url: url, targetSize: waiter.targetSize), cost: max(decoded.cost, 1))
                let served = jobs[url]?.waiters.filter { $0.value.targetSize == waiter.targetSize } ?? [:]
                for ticket in served.keys { jobs[url]?.waiters[ticket] = nil }
                return served.values
            }
            for waiter in served { waiter.continuation?.resume(returning: decoded.image) }
        }
    }

    private func nextWaiterOrEnd(of url: URL, stage: Stage) -> Waiter? {
        lock.withLock {
            let waiter = jobs[url]?.waiters.values.first
            if waiter == nil { end(url, stage: stage) }
            return waiter
        }
    }

    /// Any who still wait, after a miss on disk or a cancelled download, go to the network. The lock is held.
    private func end(_ url: URL, stage: Stage) {
        lanes[stage]?.finish()
        jobs[url]?.task = nil
        jobs[url]?.stage = .network
        schedule(url)
    }
}
