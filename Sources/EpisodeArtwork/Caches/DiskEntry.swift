import Foundation

/// The file of one cached image: a checksum, the time of its download and its address, a line each, then its bytes.
enum DiskEntry {
    static let fileExtension = "artwork"

    static func fileName(for url: URL) -> String { checksum(Data(url.absoluteString.utf8)) + "." + fileExtension }

    static func encode(_ image: Data, from url: URL) -> Data {
        let content = Data("\(Int(Date().timeIntervalSince1970))\n\(url.absoluteString)\n".utf8) + image
        return Data((checksum(content) + "\n").utf8) + content
    }

    /// Nil for a file that is damaged, or holds another address whose name is the same.
    static func decode(_ file: Data, from url: URL) -> (image: Data, age: TimeInterval)? {
        let parts = file.split(separator: 0x0A, maxSplits: 3, omittingEmptySubsequences: false)
        guard parts.count == 4, parts[2].elementsEqual(url.absoluteString.utf8),
            parts[0].elementsEqual(checksum(file[parts[1].startIndex...]).utf8),
            let time = Double(String(decoding: parts[1], as: UTF8.self))
        else { return nil }
        return (Data(parts[3]), Date().timeIntervalSince1970 - time)
    }

    /// FNV-1a.
    private static func checksum(_ data: Data) -> String {
        let hash = data.withUnsafeBytes {
            $0.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        }
        return String(hash, radix: 16)
    }
}
