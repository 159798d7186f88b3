/// Decides which waiting work starts next: visible rows before prefetches, and each in order of arrival.
struct Lane<Work: Hashable> {
    private let limit: Int
    private var running = 0
    private var visible = LineUp()
    private var prefetched = LineUp()

    init(limit: Int) { self.limit = max(limit, 1) }

    /// Adds work, or changes its priority.
    mutating func wait(_ work: Work, isVisible: Bool) {
        if isVisible {
            prefetched.remove(work)
            visible.add(work)
        } else {
            visible.remove(work)
            prefetched.add(work)
        }
    }

    mutating func withdraw(_ work: Work) {
        visible.remove(work)
        prefetched.remove(work)
    }

    /// The work that may start now. Prefetches never take the last place, unless there is only one.
    mutating func start() -> Work? {
        guard running < limit, let work = visible.next() ?? (running < max(limit - 1, 1) ? prefetched.next() : nil)
        else { return nil }
        running += 1
        return work
    }

    mutating func finish() { running -= 1 }

    /// A queue that work can leave in constant time: its entry stays, and is skipped.
    private struct LineUp {
        private var order: ArraySlice<Work> = []
        private var members: Set<Work> = []

        mutating func add(_ work: Work) { if members.insert(work).inserted { order.append(work) } }

        mutating func remove(_ work: Work) {
            if members.remove(work) != nil, order.count > 2 * members.count + 16 {
                var left = members
                order = order.filter { left.remove($0) != nil }[...]
            }
        }

        mutating func next() -> Work? {
            while let work = order.popFirst() {
                if members.remove(work) != nil { return work }
            }
            order = []
            return nil
        }
    }
}
