extension Array where Element: Sendable {
    /// Starts a task for each element, in order and at most `width` at once, and returns their results in that order.
    ///
    /// Unlike a ``TaskWindow``, it keeps all results, so a slow element never holds up the later ones. Once the caller
    /// is cancelled no more are started, and each of those fails with `CancellationError`.
    /// - Parameter didSucceed: Is called with each output as soon as it is there, one call at a time.
    package func concurrentMap<Output: Sendable>(
        width: Int, _ transform: @escaping @Sendable (Element) async throws -> Output,
        didSucceed: (Output) -> Void = { _ in }
    ) async -> [Result<Output, any Error>] {
        var results = [Result<Output, any Error>](repeating: .failure(CancellationError()), count: count)
        await withTaskGroup(of: Numbered<Output>.self) { group in
            var unstarted = indices[...]
            func startNext() {
                guard !Task.isCancelled, let index = unstarted.popFirst() else { return }
                let element = self[index]
                group.addTask {
                    do {
                        return Numbered(result: .success(try await transform(element)), index: index)
                    } catch {
                        return Numbered(result: .failure(error), index: index)
                    }
                }
            }
            for _ in prefix(Swift.max(width, 1)) { startNext() }

            while let finished = await group.next() {
                startNext()
                results[finished.index] = finished.result
                if case .success(let output) = finished.result { didSucceed(output) }
            }
        }
        return results
    }
}

/// A task's result with its place in a list, since a task group gives results as they finish.
///
/// Not a tuple: Swift 6.3's optimiser can lose the part of a task's tuple that is known before an `await`. See
/// https://github.com/swiftlang/swift/pull/91911.
private struct Numbered<Value: Sendable>: Sendable {
    let result: Result<Value, any Error>
    let index: Int
}
