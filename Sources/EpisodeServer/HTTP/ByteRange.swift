/// What a `Range` header asks of a file. See https://www.rfc-editor.org/rfc/rfc9110#section-14.
enum ByteRange: Equatable {
    /// Also for several ranges and for a malformed header, which a server may ignore.
    case whole
    case part(Range<UInt64>)
    case unsatisfiable

    init(header: String?, size: UInt64) {
        self = .whole
        guard let header, header.lowercased().hasPrefix("bytes=") else { return }
        let bounds = header.dropFirst("bytes=".count).split(separator: "-", omittingEmptySubsequences: false)
        guard bounds.count == 2, bounds.joined().allSatisfy({ ("0"..."9").contains($0) }) else { return }
        // A number that is too large to read is past the end of any file.
        let numbers = bounds.map { $0.isEmpty ? nil : (UInt64($0) ?? .max) }

        switch (numbers[0], numbers[1]) {
        case (let first?, let givenLast):
            let last = givenLast ?? .max
            guard first <= last else { return }
            self = first < size ? .part(first..<(min(last, size - 1) + 1)) : .unsatisfiable
        case (nil, let count?):
            let length = min(count, size)
            self = length > 0 ? .part((size - length)..<size) : .unsatisfiable
        default:
            break
        }
    }
}
