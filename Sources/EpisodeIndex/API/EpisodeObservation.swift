import EpisodeKit

/// A query's list now, and again after each change to it.
///
/// Each loop over it observes on its own, until its task is cancelled or the library is closed. A slow loop skips to
/// the latest list. The query runs again only when something that it reads has changed, so a player that saves its
/// position costs the lists of other shows next to nothing.
public struct EpisodeObservation: AsyncSequence, Sendable {
    /// Waits for each new list.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var observer: Observer<EpisodeList>

        /// The next list that differs from the last; nil once the task is cancelled or the library is closed.
        /// - Throws: ``LibraryError`` if the file cannot be read.
        public mutating func next() async throws -> EpisodeList? { try await observer.next() }
    }

    let database: Database
    let query: EpisodeQuery

    /// Begins to observe. The first list comes at once.
    public func makeAsyncIterator() -> AsyncIterator {
        let observer = Observer(database: database) { [query] db in try QueryRunner(query, db: db).observedList() }
        return AsyncIterator(observer: observer)
    }
}
