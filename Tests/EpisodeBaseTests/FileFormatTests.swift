import EpisodeBase
import Testing

struct FileFormatTests {
    static let cases: [(start: [UInt8], format: FileFormat?)] = [
        (Array("RIFF....WEBPVP8 ".utf8), .image(.webp)),
        (Array("RIFF....WAVEfmt ".utf8), .media(.riff)),
        (Array("....ftypavif".utf8), .image(.avif)),
        (Array("\0\0\u{1}\0ftypM4A ".utf8), .media(.mp4)),
        ([0, 0, 1, 0, 1, 0], .image(.ico)),
        ([0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A], .image(.png)),
        ([0x1A, 0x45, 0xDF, 0xA3], .media(.matroska)),
        ([0x1F, 0x8B], .gzip),
        (Array("SQLite format 3\0".utf8), .sqlite),
        (Array("BMW owners' podcast".utf8), nil),
        (Array("<rss>".utf8), nil),
        ([0xFF, 0xD8], nil),
        ([], nil),
    ]

    @Test(arguments: cases)
    func isToldByTheFirstBytes(start: [UInt8], format: FileFormat?) { #expect(FileFormat(of: start) == format) }
}
