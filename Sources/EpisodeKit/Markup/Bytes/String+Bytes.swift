import Foundation

// Fast byte-level work for the code outside Markup/ and Formats/, which holds no pointers of its own.

extension String {
    /// Builds ASCII text from the byte at each offset. Up to 15 bytes need no allocation.
    init(asciiCount count: Int, byteAt: (Int) -> UInt8) {
        self.init(unsafeUninitializedCapacity: count) { buffer in
            for offset in 0..<count { buffer[offset] = byteAt(offset) }
            return count
        }
    }

    func hasPrefixIgnoringASCIICase(_ prefix: StaticString) -> Bool {
        withByteSpan { $0.hasIgnoringCase(prefix, at: 0) }
    }

    func hasSuffixIgnoringASCIICase(_ suffix: StaticString) -> Bool {
        withByteSpan { $0.hasIgnoringCase(suffix, at: $0.count - suffix.utf8CodeUnitCount) }
    }

    package func hasSameBytes(as other: String) -> Bool { withByteSpan { bytes in other.withByteSpan(bytes.equals) } }

    func equalsIgnoringASCIICase(_ other: StaticString) -> Bool { withByteSpan { $0.equalsIgnoringCase(other) } }

    /// Whether this is a name that XML allows for an element or an attribute, with or without a prefix.
    var isXMLName: Bool { withByteSpan { !$0.isEmpty && $0.endOfName(from: 0) == $0.count } }

    /// Calls `body` with each eight bytes of the UTF-8 as a little-endian number. The last is padded with zeros.
    func forEachEightBytes(_ body: (UInt64) -> Void) {
        var text = self
        text.withUTF8 { UnsafeRawBufferPointer($0).forEachEightBytes(body) }
    }
}

extension Data {
    /// Calls `body` with each eight bytes as a little-endian number. The last is padded with zeros.
    func forEachEightBytes(_ body: (UInt64) -> Void) { withUnsafeBytes { $0.forEachEightBytes(body) } }
}

extension UnsafeRawBufferPointer {
    fileprivate func forEachEightBytes(_ body: (UInt64) -> Void) {
        var offset = 0
        while count - offset >= 8 {
            body(UInt64(littleEndian: loadUnaligned(fromByteOffset: offset, as: UInt64.self)))
            offset += 8
        }
        guard offset < count else { return }
        var last: UInt64 = 0
        for index in (offset..<count).reversed() { last = last << 8 | UInt64(self[index]) }
        body(last)
    }
}
