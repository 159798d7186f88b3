import EpisodeKit

/// A query's list now, and again after each change to it. Each loop over it observes on its own, until its task is
/// cancelled. A slow loop skips to the latest list.
public struct EpisodeObservation: AsyncSequence, Sendable {
    /// Waits for each new list.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let observation: EpisodeObservation
        fileprivate var chances: AsyncStream<Void>.Iterator
        fileprivate var version: Int?
        fileprivate var list: EpisodeList?

        /// The next list that differs from the last; nil once the task is cancelled.
        public mutating func next() async throws -> EpisodeList? {
            while await chances.next() != nil {
                let current = try await observation.store.read { [query = observation.query, version] db in
                    let now = try db.integer("PRAGMA data_version")
                    return now == version
                        ? nil : (version: now, list: try QueryRunner.page(of: query, after: nil, in: db).list)
                }
                guard let current else { continue }
                version = current.version
                if current.list != list {
                    list = current.list
                    return list
                }
            }
            return nil
        }
    }

    let store: Store
    let query: EpisodeQuery

    /// Begins to observe.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(observation: self, chances: store.chancesOfChange().makeAsyncIterator())
    }
}
