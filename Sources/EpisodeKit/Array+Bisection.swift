extension Array {
    /// How many elements pass a test, if all that do come before all that do not. It takes logarithmic time.
    package func lengthOfSortedPrefix(where passes: (Element) -> Bool) -> Int {
        var low = 0
        var high = count
        while low < high {
            let middle = (low + high) / 2
            if passes(self[middle]) { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
