/// A query's result, with what it depends on.
struct Observed<Value: Sendable>: Sendable {
    let value: Value
    let region: ObservedRegion
}

/// Gives a query's result now, and again whenever it differs. The query runs again only if its region has changed.
struct Observer<Value: Equatable & Sendable> {
    typealias Query = @Sendable (Store) throws -> Observed<Value>

    private struct Snapshot: Sendable {
        let revision: Int64
        let result: Observed<Value>
    }

    private let database: Database
    private let query: Query
    private var wakeUps: AsyncStream<Void>.Iterator
    private var last: Snapshot?

    init(database: Database, query: @escaping Query) {
        self.database = database
        self.query = query
        wakeUps = database.writeSignal.wakeUps().makeAsyncIterator()
    }

    /// Nil once the task is cancelled or the index is closed.
    mutating func next() async throws -> Value? {
        do {
            while await wakeUps.next() != nil {
                if let value = try await changedValue() { return value }
            }
        } catch is CancellationError {
        } catch let error as LibraryError where error.code == .closed {
        }
        return nil
    }

    /// Looks once. Nil if the result is the same as last time.
    mutating func changedValue() async throws -> Value? {
        let previous = last
        let current = try await database.read { [query] store in
            let revision = try store.revisions.latest()
            if let previous, !previous.result.region.isVolatile {
                let changes = try store.revisions.changes(since: previous.revision)
                if !changes.contains(where: previous.result.region.contains) {
                    return (snapshot: Snapshot(revision: revision, result: previous.result), isNew: false)
                }
            }
            let result = try query(store)
            return (Snapshot(revision: revision, result: result), result.value != previous?.result.value)
        }
        last = current.snapshot
        return current.isNew ? current.snapshot.result.value : nil
    }
}
