import CEpisodeScan
import Foundation

/// A view of bytes that something else owns; it must not outlive the call that lent it.
///
/// Reading past either end gives zero and slices are clamped, so a scanner can look ahead without checks of its own.
struct ByteSpan: BitwiseCopyable {
    private let base: UnsafePointer<UInt8>
    let count: Int

    init(start: UnsafePointer<UInt8>, count: Int) {
        base = start
        self.count = count
    }

    init(_ literal: StaticString) { self.init(start: literal.utf8Start, count: literal.utf8CodeUnitCount) }

    init(_ buffer: UnsafeBufferPointer<UInt8>) {
        if let start = buffer.baseAddress { self.init(start: start, count: buffer.count) } else { self = .empty }
    }

    init(cString: UnsafePointer<UInt8>) {
        self.init(start: cString, count: strlen(UnsafeRawPointer(cString).assumingMemoryBound(to: CChar.self)))
    }

    static var empty: ByteSpan { ByteSpan("") }

    var isEmpty: Bool { count == 0 }
    var buffer: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: base, count: count) }
    /// Any invalid UTF-8 becomes U+FFFD.
    var string: String { String(decoding: buffer, as: UTF8.self) }
    var nonEmptyString: String? { isEmpty ? nil : string }

    /// As ``string``, for whole characters of text that is known to be UTF-8. Not checking it again saves 12% of
    /// a feed's time.
    var validString: String {
        assert(nextInvalidUTF8(from: 0) == count)
        #if compiler(>=6.2)
            if #available(macOS 26, iOS 26, tvOS 26, watchOS 26, visionOS 26, *) {
                let bytes = buffer
                // A string short enough to need no allocation finds out by itself.
                let isKnownASCII = count > 15 && nextNonASCII(from: 0) == count
                return String(copying: UTF8Span(unchecked: bytes.span, isKnownASCII: isKnownASCII))
            }
        #endif
        return string
    }

    /// With ASCII letters in lower case.
    var lowercasedString: String {
        String(unsafeUninitializedCapacity: count) { text in
            for offset in 0..<count { text[offset] = base[offset].lowercased }
            return count
        }
    }

    /// A word from a fixed vocabulary, whose letter case does not matter.
    var keyword: String? { isEmpty ? nil : lowercasedString }

    /// As unsigned numbers, one comparison checks both ends.
    subscript(offset: Int) -> UInt8 { UInt(bitPattern: offset) < UInt(bitPattern: count) ? base[offset] : 0 }

    func slice(_ from: Int, _ to: Int = .max) -> ByteSpan {
        let start = min(max(from, 0), count)
        return ByteSpan(start: base + start, count: min(max(to, start), count) &- start)
    }

    /// Eight bytes as a little-endian number, with zeros past the end.
    func word(at offset: Int) -> UInt64 {
        if offset >= 0, offset <= count - 8 {
            return UnsafeRawPointer(base + offset).loadUnaligned(as: UInt64.self).littleEndian
        }
        var word: UInt64 = 0
        for index in 0..<8 { word |= UInt64(self[offset + index]) << (8 * index) }
        return word
    }

    /// Without white space at either end.
    var trimmed: ByteSpan { self[0] > UInt8(ascii: " ") && self[count - 1] > UInt8(ascii: " ") ? self : slowlyTrimmed }

    private var slowlyTrimmed: ByteSpan {
        var end = count
        while self[end - 1].isSpace { end -= 1 }
        return slice(skippingSpace(from: 0), end)
    }

    func skippingSpace(from offset: Int) -> Int { skipping(from: offset) { $0.isSpace } }

    /// The first offset, from `offset` on, whose byte does not match.
    func skipping(from offset: Int, while matches: (UInt8) -> Bool) -> Int {
        var offset = max(offset, 0)
        while offset < count, matches(base[offset]) { offset += 1 }
        return offset
    }

    // MARK: Comparing

    func equals(_ other: ByteSpan) -> Bool { count == other.count && memcmp(base, other.base, count) == 0 }

    /// Whether `literal` is at `offset`.
    func has(_ literal: StaticString, at offset: Int) -> Bool {
        let wanted = ByteSpan(literal)
        return offset >= 0 && offset <= count - wanted.count && memcmp(base + offset, wanted.base, wanted.count) == 0
    }

    func equalsIgnoringCase(_ other: ByteSpan) -> Bool {
        guard count == other.count else { return false }
        for offset in 0..<count where base[offset] != other.base[offset] {
            if base[offset].lowercased != other.base[offset].lowercased { return false }
        }
        return true
    }

    /// Whether these bytes are `literal`, ignoring ASCII case.
    func equalsIgnoringCase(_ literal: StaticString) -> Bool {
        count == literal.utf8CodeUnitCount && equalsIgnoringCase(ByteSpan(literal))
    }

    /// Whether `literal` is at `offset`, ignoring ASCII case.
    func hasIgnoringCase(_ literal: StaticString, at offset: Int) -> Bool {
        slice(offset, offset + literal.utf8CodeUnitCount).equalsIgnoringCase(literal)
    }

    // MARK: Searching

    func firstOffset(of byte: Unicode.Scalar, from offset: Int = 0) -> Int? {
        let rest = slice(offset)
        guard let found = memchr(rest.base, Int32(byte.value), rest.count) else { return nil }
        return UnsafeRawPointer(found) - UnsafeRawPointer(base)
    }

    func firstOffset(ofText literal: StaticString, from offset: Int = 0) -> Int? {
        let first = Unicode.Scalar(literal.utf8Start[0])
        var offset = offset
        while let found = firstOffset(of: first, from: offset) {
            if has(literal, at: found) { return found }
            offset = found + 1
        }
        return nil
    }

    // MARK: Scanning

    // These look at 16 bytes at a time, and return `count` if they find nothing.
    // CEpisodeScan.h says what each stops at.
    func nextSpecialInText(from offset: Int) -> Int { ek_scan_text(base, offset, count) }
    func nextSpecialInCDATA(from offset: Int) -> Int { ek_scan_cdata(base, offset, count) }
    func nextSpecialInURL(from offset: Int) -> Int { ek_scan_url(base, offset, count) }
    func nextNonASCII(from offset: Int) -> Int { ek_scan_non_ascii(base, offset, count) }
    func nextSpecialInName(from offset: Int) -> Int { ek_scan_name(base, offset, count) }
    func nextSpecialInValue(from offset: Int, quote: UInt8) -> Int { ek_scan_value(base, offset, count, quote) }
    func nextInvalidUTF8(from offset: Int) -> Int { ek_scan_invalid_utf8(base, offset, count) }

    /// Whether `</` and `name` come anywhere from `offset` on. Only the name's last letter must match in case.
    func hasEndTag(named name: ByteSpan, from offset: Int) -> Bool {
        var position = max(offset, 0)
        while true {
            position = ek_scan_pair(base, position, count, UInt8(ascii: "<"), name[name.count - 1], name.count + 1)
            guard position < count else { return false }
            let nameStart = position + 2
            if self[position + 1] == "/", slice(nameStart, nameStart + name.count).equalsIgnoringCase(name) {
                return true
            }
            position += 1
        }
    }

    /// Whether a title has an entity, a tag, a control character or two spaces in a row.
    var needsWorkAsLine: Bool { ek_line_needs_work(base, count) != 0 }
}

extension String {
    /// Lends the UTF-8 bytes to `body`.
    func withByteSpan<Result>(_ body: (ByteSpan) throws -> Result) rethrows -> Result {
        var text = self
        return try text.withUTF8 { try body(ByteSpan($0)) }
    }
}

extension Data {
    /// Lends the bytes to `body`.
    func withByteSpan<Result>(_ body: (ByteSpan) throws -> Result) rethrows -> Result {
        try withUnsafeBytes { try body(ByteSpan($0.assumingMemoryBound(to: UInt8.self))) }
    }
}
