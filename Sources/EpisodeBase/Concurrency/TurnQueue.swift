/// Decides whose turn is next, when only so much work may run at once.
///
/// Each waiter brings its own limit, and may start when fewer than that many are running. Of those that may, the one
/// with the higher priority goes first, and then the one that came first.
///
/// It neither locks nor waits. Tasks use it through a ``Limiter``; code that starts work under its own lock holds one.
package struct TurnQueue<Ticket: Hashable> {
    package enum Priority: Comparable { case low, normal }

    /// Waiters on the same terms stand in one line, so that only the first of each line is ever looked at.
    private struct Terms: Hashable {
        let limit: Int
        let priority: Priority
    }

    private struct Place {
        let ticket: Ticket
        let terms: Terms
        /// Rises with each arrival.
        let number: Int

        func goesBefore(_ other: Place) -> Bool {
            if terms.priority != other.terms.priority { return terms.priority > other.terms.priority }
            return number < other.number
        }
    }

    private var places: [Ticket: Place] = [:]
    /// A place that has been given up stays in its line, and is skipped when it comes to the front.
    private var lines: [Terms: ArraySlice<Place>] = [:]
    private var arrivalCount = 0
    private var runningCount = 0

    package init() {}

    package var waitingCount: Int { places.count }

    /// Adds a waiter, or changes its terms, which sends it to the back. A limit below 1 counts as 1.
    package mutating func enqueue(_ ticket: Ticket, limit: Int, priority: Priority = .normal) {
        let terms = Terms(limit: max(limit, 1), priority: priority)
        guard places[ticket]?.terms != terms else { return }
        remove(ticket)
        arrivalCount += 1
        let place = Place(ticket: ticket, terms: terms, number: arrivalCount)
        places[ticket] = place
        lines[terms, default: []].append(place)
    }

    /// Does nothing if the ticket is not waiting.
    package mutating func remove(_ ticket: Ticket) {
        guard let terms = places.removeValue(forKey: ticket)?.terms, var line = lines.removeValue(forKey: terms) else {
            return
        }
        while let first = line.first, !isHeld(first) { line.removeFirst() }
        // Fast scrolling gives up places far behind the front, which would let a line grow for ever.
        let isMostlyGivenUp = line.count > 2 * places.count
        if isMostlyGivenUp { line = ArraySlice(line.filter(isHeld)) }
        if !line.isEmpty { lines[terms] = line }
    }

    /// The waiter that may start now, if any. It counts as running until ``finishOne()``.
    package mutating func startNext() -> Ticket? {
        let candidates = lines.values.compactMap(\.first).filter { runningCount < $0.terms.limit }
        guard let next = candidates.min(by: { $0.goesBefore($1) }) else { return nil }
        remove(next.ticket)
        runningCount += 1
        return next.ticket
    }

    package mutating func finishOne() { runningCount -= 1 }

    private func isHeld(_ place: Place) -> Bool { places[place.ticket]?.number == place.number }
}
