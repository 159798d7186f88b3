/// Stored and incoming episodes, paired one to one by their indexes.
struct Pairing {
    private(set) var storedByIncoming: [Int: Int] = [:]
    private var pairedStored: Set<Int> = []
    /// Episodes that two others fit equally well. They stay unpaired.
    private var doubtfulStored: Set<Int> = []
    private var doubtfulIncoming: Set<Int> = []

    var count: Int { pairedStored.count }

    func hasStored(_ index: Int) -> Bool { pairedStored.contains(index) }

    func hasIncoming(_ index: Int) -> Bool { storedByIncoming[index] != nil }

    mutating func add(stored: Int, incoming: Int) {
        storedByIncoming[incoming] = stored
        pairedStored.insert(stored)
    }

    /// Takes pairs from the highest score down to the threshold, and returns those that it took.
    @discardableResult
    mutating func addBest(of pairs: [Comparison], in index: ClueIndex, threshold: Double, score: (Comparison) -> Double)
        -> [Comparison]
    {
        var taken: [Comparison] = []
        let pairsByScore = Dictionary(grouping: pairs, by: score).filter { $0.key >= threshold }
        for (_, equals) in pairsByScore.sorted(by: { $0.key > $1.key }) {
            // Of two that fit equally well, the episode that was still in the feed goes on.
            taken += addUncontested(equals.filter { !index.stored[$0.storedIndex].isWithdrawn }, in: index)
            taken += addUncontested(equals.filter { index.stored[$0.storedIndex].isWithdrawn }, in: index)
        }
        return taken
    }

    private mutating func addUncontested(_ equals: [Comparison], in index: ClueIndex) -> [Comparison] {
        let open = equals.filter(isOpen)
        for (incoming, rivals) in Dictionary(grouping: open, by: \.incomingIndex) {
            if !Self.areCopies(rivals.map { index.stored[$0.storedIndex].clues }) { doubtfulIncoming.insert(incoming) }
        }
        for (stored, rivals) in Dictionary(grouping: open, by: \.storedIndex) {
            let areItsCopies = rivals.count <= index.stored[stored].copyCount
            if !areItsCopies, !Self.areCopies(rivals.map { index.incoming[$0.incomingIndex].clues }) {
                doubtfulStored.insert(stored)
            }
        }
        var taken: [Comparison] = []
        for pair in open where isOpen(pair) {
            add(stored: pair.storedIndex, incoming: pair.incomingIndex)
            taken.append(pair)
        }
        return taken
    }

    private func isOpen(_ pair: Comparison) -> Bool {
        !hasStored(pair.storedIndex) && !doubtfulStored.contains(pair.storedIndex)
            && !hasIncoming(pair.incomingIndex) && !doubtfulIncoming.contains(pair.incomingIndex)
    }

    private static func areCopies(_ episodes: [EpisodeClues]) -> Bool {
        episodes.allSatisfy { $0.content == episodes[0].content }
    }
}
