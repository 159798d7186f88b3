import EpisodeKit

/// The dates or the durations of some episodes, in order, for finding those near a value.
struct SortedValues {
    private let values: [Double]
    private let episodes: [Int]

    /// - Parameter valueByEpisode: Nil for an episode that is to be left out.
    init(_ valueByEpisode: [Double?]) {
        let present = valueByEpisode.enumerated().compactMap { episode, value in
            value.map { (value: $0, episode: episode) }
        }
        let sorted = present.sorted { $0.value < $1.value }
        values = sorted.map(\.value)
        episodes = sorted.map(\.episode)
    }

    var count: Int { values.count }
    var highest: Double? { values.last }

    var meanGap: Double { count > 1 ? (values[count - 1] - values[0]) / Double(count - 1) : 0 }

    func episodes(in range: ClosedRange<Double>) -> ArraySlice<Int> {
        episodes[firstIndex { $0 >= range.lowerBound }..<firstIndex { $0 > range.upperBound }]
    }

    func episodes(around value: Double, onEachSide reach: Int) -> ArraySlice<Int> {
        let middle = firstIndex { $0 >= value }
        return episodes[max(middle - reach, 0)..<min(middle + reach, count)]
    }

    /// The result is ``count`` if no value passes.
    private func firstIndex(where isFarEnough: (Double) -> Bool) -> Int {
        values.lengthOfSortedPrefix { !isFarEnough($0) }
    }
}

extension [Double] {
    /// The range of these sorted values, of which there must be some, without the lowest and the highest tenth.
    var middleRange: ClosedRange<Double> { self[count / 10]...self[count - 1 - count / 10] }
}

extension ClosedRange<Double> {
    var width: Double { upperBound - lowerBound }
}
