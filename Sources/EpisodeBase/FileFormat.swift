/// What a file is, judged by its first bytes. See https://mimesniff.spec.whatwg.org/#matching-a-mime-type-pattern.
package enum FileFormat: Equatable, Sendable {
    case image(Image)
    case media(Media)
    case pdf, gzip, zip, sqlite

    /// The raw value is the usual file extension. SVG is left out on purpose: it is a document that can hold scripts.
    package enum Image: String, CaseIterable, Sendable {
        case jpg, png, gif, webp, avif, heic, bmp, tiff, ico
    }

    /// A container of audio or video.
    package enum Media: Sendable {
        case id3, mp4, ogg, flac, riff, matroska
    }

    /// The bytes that a format has at fixed offsets.
    private struct Signature: Sendable {
        let format: FileFormat
        let parts: [Int: [UInt8]]

        /// Each character of a part stands for the byte with its number.
        init(_ format: FileFormat, _ parts: [Int: String]) {
            self.format = format
            self.parts = parts.mapValues { $0.unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) } }
        }

        func matches(_ bytes: [UInt8]) -> Bool {
            parts.allSatisfy { offset, part in bytes.dropFirst(offset).starts(with: part) }
        }
    }

    /// So many bytes are enough to tell any format.
    package static let signatureLength = 16

    /// The first match counts. WebP, AVIF and HEIC come before the containers that they share with WAV and MP4.
    private static let signatures: [Signature] = [
        Signature(.image(.jpg), [0: "\u{FF}\u{D8}\u{FF}"]),
        Signature(.image(.png), [0: "\u{89}PNG\r\n\u{1A}\n"]),
        Signature(.image(.gif), [0: "GIF87a"]),
        Signature(.image(.gif), [0: "GIF89a"]),
        Signature(.image(.webp), [0: "RIFF", 8: "WEBP"]),
        Signature(.image(.avif), [4: "ftypavi"]),
        Signature(.image(.heic), [4: "ftyphei"]),
        Signature(.image(.heic), [4: "ftypmif1"]),
        // Text can start with "BM" too, so a bitmap's four reserved bytes are checked as well.
        Signature(.image(.bmp), [0: "BM", 6: "\0\0\0\0"]),
        Signature(.image(.tiff), [0: "II*\0"]),
        Signature(.image(.tiff), [0: "MM\0*"]),
        Signature(.media(.id3), [0: "ID3"]),
        Signature(.media(.mp4), [4: "ftyp"]),
        Signature(.media(.ogg), [0: "OggS"]),
        Signature(.media(.flac), [0: "fLaC"]),
        Signature(.media(.riff), [0: "RIFF"]),
        Signature(.media(.matroska), [0: "\u{1A}\u{45}\u{DF}\u{A3}"]),
        // An MP4 file begins with a length, which could be these four bytes.
        Signature(.image(.ico), [0: "\0\0\u{1}\0"]),
        Signature(.pdf, [0: "%PDF-"]),
        Signature(.gzip, [0: "\u{1F}\u{8B}"]),
        Signature(.zip, [0: "PK\u{3}\u{4}"]),
        Signature(.sqlite, [0: "SQLite format 3\0"]),
    ]

    /// Nil for text, and for any format that is not listed here.
    package init?(of file: some Collection<UInt8>) {
        let start = Array(file.prefix(Self.signatureLength))
        guard let signature = Self.signatures.first(where: { $0.matches(start) }) else { return nil }
        self = signature.format
    }
}
