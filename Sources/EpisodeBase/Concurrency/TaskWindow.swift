import Foundation

/// Maps inputs in parallel and gives the outputs in input order, working only a little ahead of the consumer.
///
/// `transform` runs in a task that is cancelled when the consumer is cancelled or stops iterating.
package struct TaskWindow<Input: Sendable, Output: Sendable>: AsyncSequence, Sendable {
    private let inputs: [Input]
    private let jobs: Int
    private let transform: @Sendable (Input) async -> Output

    /// - Parameter jobs: How many inputs are worked on at once. Nil means one for each processor.
    package init(_ inputs: [Input], jobs: Int?, transform: @escaping @Sendable (Input) async -> Output) {
        self.inputs = inputs
        self.jobs = Swift.min(Swift.max(jobs ?? ProcessInfo.processInfo.activeProcessorCount, 1), 64)
        self.transform = transform
    }

    package func makeAsyncIterator() -> AsyncIterator { AsyncIterator(self) }

    /// Holds the tasks for the next few inputs. It is a class so that it can cancel them when it is dropped.
    package final class AsyncIterator: AsyncIteratorProtocol {
        private let window: TaskWindow
        private let limiter: Limiter
        private var unstarted: ArraySlice<Input>
        private var tasks: [Task<Output, any Error>] = []

        fileprivate init(_ window: TaskWindow) {
            self.window = window
            limiter = Limiter(limit: window.jobs)
            unstarted = window.inputs[...]
        }

        deinit {
            for task in tasks { task.cancel() }
        }

        package func next() async throws -> Output? {
            try Task.checkCancellation()
            let output: Output?
            if window.jobs == 1 {
                guard let input = unstarted.popFirst() else { return nil }
                output = await window.transform(input)
            } else {
                fillWindow()
                let pending = tasks
                tasks = Array(pending.dropFirst())
                output = try await Self.firstOutput(of: pending)
            }
            // A transform that was cancelled has given up, so its output must not be used.
            try Task.checkCancellation()
            return output
        }

        private func fillWindow() {
            // Sizes vary a hundredfold, so the window is wide enough that one large input does not idle the other jobs.
            while tasks.count < window.jobs * 8, let input = unstarted.popFirst() {
                let task = Task { [limiter, transform = window.transform] in
                    try await limiter.withTurn { await transform(input) }
                }
                tasks.append(task)
            }
        }

        /// If the caller is cancelled meanwhile, so are all the tasks.
        private static func firstOutput(of tasks: [Task<Output, any Error>]) async throws -> Output? {
            try await withTaskCancellationHandler {
                try await tasks.first?.value
            } onCancel: {
                for task in tasks { task.cancel() }
            }
        }
    }
}
