/// The numbers in a title such as "Episode 12: The bar, part two", "12. The bar" or "The bar (1/2)". A year or a count
/// is not among them.
struct TitleNumbers {
    /// A run of digits, a run of letters of a script with capitals, or any other character but a space.
    private typealias Word = Substring

    private static let labels: Set<Word> = [
        "#", "episode", "ep", "e", "s", "season", "part", "pt", "chapter", "no", "hour", "act", "vol", "folge", "teil",
        "épisode", "episodio", "parte", "partie", "第",
    ]
    /// What may follow a number that starts a title. The empty word is the title's end.
    private static let separators: Set<Word> = ["", ".", ":", "-", "–", "—", ")", "|"]
    /// After these a number may also be spelled out.
    private static let partLabels: Set<Word> = ["part", "pt", "chapter", "episode", "hour", "act", "vol"]
    private static let spelledNumbers: [[Word]] = [
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"],
        ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"],
    ]

    /// What comes before the first number. Only titles that agree in it are compared.
    private(set) var series = ""
    private(set) var numbers: [Int] = []

    init?(_ title: String) {
        let words = Self.words(of: title.prefix(300).lowercased())
        for index in words.indices {
            guard let number = Self.number(at: index, of: words) else { continue }
            if numbers.isEmpty { series = words[..<index].joined(separator: " ") }
            numbers.append(number)
        }
        if numbers.isEmpty { return nil }
    }

    private static func number(at index: Int, of words: [Word]) -> Int? {
        func word(_ offset: Int) -> Word { words.indices.contains(index + offset) ? words[index + offset] : "" }
        let label = word(-1) == "." ? word(-2) : word(-1)
        guard let number = Int(word(0)) else {
            guard partLabels.contains(label) else { return nil }
            return spelledNumbers.lazy.compactMap { $0.firstIndex(of: word(0)) }.first.map { $0 + 1 }
        }
        let startsTitle = index == 0 && separators.contains(word(1)) && Int(word(2)) == nil
        // "(1/2)" is one of two parts, but "(1/2/2024)" is a date.
        let isFraction = word(1) == "/" && ["(", "["].contains(word(-1)) && word(3) != "/"
        let isOneOfSeveral = (word(1) == "of" || isFraction) && Int(word(2)) != nil
        guard labels.contains(label) || startsTitle || isOneOfSeveral else { return nil }
        return number
    }

    private static func words(of title: String) -> [Word] {
        var words: [Word] = []
        var rest = title[...]
        while let first = rest.first {
            var word = rest.prefix(1)
            if first.isCased { word = rest.prefix(while: \.isCased) }
            if first.isASCII, first.isNumber { word = rest.prefix { $0.isASCII && $0.isNumber } }
            if !first.isWhitespace { words.append(word) }
            rest = rest[word.endIndex...]
        }
        return words
    }
}
