import Foundation

/// A 64-bit hash that is the same in every process and release, unlike `Hasher`. IDs that users have stored depend
/// on it, so it must never change. It is not cryptographic.
package struct StableHash {
    package private(set) var value: UInt64 = 0x243F_6A88_85A3_08D3

    package init() {}

    package static func of(_ text: String) -> UInt64 {
        var hash = StableHash()
        hash.add(text)
        return hash.value
    }

    package static func of(data: Data) -> UInt64 {
        var hash = StableHash()
        data.withByteSpan { hash.add($0) }
        return hash.value
    }

    package static func of(_ parts: String...) -> UInt64 {
        var hash = StableHash()
        for part in parts { hash.add(part) }
        return hash.value
    }

    package mutating func add(_ word: UInt64) {
        let product = (value ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        value = (product.high ^ product.low) &+ (value << 23 | value >> 41) &+ 1
    }

    package mutating func add(_ text: String) { text.withByteSpan { add($0) } }

    private mutating func add(_ bytes: ByteSpan) {
        for offset in stride(from: 0, to: bytes.count, by: 8) { add(bytes.word(at: offset)) }
        add(UInt64(bytes.count))
    }

    /// Thirteen characters of Crockford's base 32: easy to type, and short enough to need no allocation.
    static func text(for hash: UInt64) -> String {
        let digits = ByteSpan("0123456789abcdefghjkmnpqrstvwxyz")
        return String(unsafeUninitializedCapacity: 13) { text in
            for place in 0..<13 { text[place] = digits[Int(hash >> UInt64(5 * place) & 31)] }
            return 13
        }
    }
}
