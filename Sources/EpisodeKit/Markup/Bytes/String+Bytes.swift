import Foundation

// Fast byte-level work for the code outside Markup/ and Formats/, which holds no pointers of its own.

extension String {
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
}
