import Foundation

/// Reads what an image file says of itself in its first bytes. Reading past the end gives nil.
package struct ImageHeader {
    /// The raw value is the usual file extension.
    package enum Format: String, CaseIterable {
        case jpg, png, gif, webp, avif, heic, bmp, tiff, ico
    }

    private let data: Data

    package init(_ data: Data) { self.data = data }

    /// SVG is left out on purpose: it is a document that can hold scripts.
    package var format: Format? {
        if number(3, at: 0) == 0xFF_D8FF { return .jpg }
        if number(1, at: 0) == 0x89, has("PNG\r\n\u{1A}\n", at: 1) { return .png }
        if has("GIF87a", at: 0) || has("GIF89a", at: 0) { return .gif }
        if has("RIFF", at: 0), has("WEBP", at: 8) { return .webp }
        if has("ftypavi", at: 4) { return .avif }
        if has("ftyphei", at: 4) || has("ftypmif1", at: 4) { return .heic }
        if has("BM", at: 0), number(4, at: 6) == 0 { return .bmp }
        if has("II*\0", at: 0) || has("MM\0*", at: 0) { return .tiff }
        return number(4, at: 0) == 0x100 ? .ico : nil
    }

    var size: PixelSize? {
        switch format {
        case .png: has("IHDR", at: 12) ? size(number(4, at: 16), number(4, at: 20)) : nil
        case .gif: size(number(2, at: 6, isBigEndian: false), number(2, at: 8, isBigEndian: false))
        case .webp: webPSize
        case .jpg: jpegSize
        default: nil
        }
    }

    /// See https://www.rfc-editor.org/rfc/rfc9649#section-2.
    private var webPSize: PixelSize? {
        func field(_ length: Int, at offset: Int) -> Int? { number(length, at: offset, isBigEndian: false) }
        if has("VP8X", at: 12) { return size(field(3, at: 24).map { $0 + 1 }, field(3, at: 27).map { $0 + 1 }) }
        if has("VP8L", at: 12), field(1, at: 20) == 0x2F, let bits = field(4, at: 21) {
            return size(bits & 0x3FFF + 1, bits >> 14 & 0x3FFF + 1)
        }
        guard has("VP8 ", at: 12), number(3, at: 23) == 0x9D_012A else { return nil }
        return size(field(2, at: 26).map { $0 & 0x3FFF }, field(2, at: 28).map { $0 & 0x3FFF })
    }

    /// Steps from segment to segment, as a search for the frame's marker would find that of an embedded thumbnail.
    private var jpegSize: PixelSize? {
        var position = 2
        var isSideways = false
        while let lead = number(1, at: position), let marker = number(1, at: position + 1) {
            guard lead == 0xFF, marker != 0xFF, marker > 1, !(0xD0...0xD8).contains(marker) else {
                position += 1
                continue
            }
            if (0xC0...0xCF).contains(marker), ![0xC4, 0xC8, 0xCC].contains(marker) {
                let (height, width) = (number(2, at: position + 5), number(2, at: position + 7))
                return isSideways ? size(height, width) : size(width, height)
            }
            guard marker != 0xDA, let length = number(2, at: position + 2) else { return nil }
            if marker == 0xE1, has("Exif\0\0", at: position + 4) {
                isSideways = (5...8).contains(
                    orientation(inExif: position + 10..<position + 10 + max(length - 8, 0)) ?? 1)
            }
            position += 2 + length
        }
        return nil
    }

    private func orientation(inExif exif: Range<Int>) -> Int? {
        let isBigEndian = has("MM", at: exif.lowerBound)
        func field(_ length: Int, at offset: Int) -> Int? {
            offset < exif.count ? number(length, at: exif.lowerBound + offset, isBigEndian: isBigEndian) : nil
        }
        guard let table = field(4, at: 4), let count = field(2, at: table) else { return nil }
        let entries = stride(from: table + 2, to: min(table + 2 + 12 * count, exif.count), by: 12)
        return entries.first { field(2, at: $0) == 0x112 }.flatMap { field(2, at: $0 + 8) }
    }

    private func size(_ width: Int?, _ height: Int?) -> PixelSize? {
        width.flatMap { width in height.map { PixelSize(width: width, height: $0) } }
    }

    private func has(_ text: String, at offset: Int) -> Bool { data.dropFirst(offset).starts(with: text.utf8) }

    private func number(_ length: Int, at offset: Int, isBigEndian: Bool = true) -> Int? {
        guard offset >= 0, offset <= data.count - length else { return nil }
        return (0..<length).reduce(0) {
            $0 << 8 | Int(data[data.startIndex + offset + (isBigEndian ? $1 : length - 1 - $1)])
        }
    }
}
