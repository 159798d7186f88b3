import Foundation

/// The size of an image, in pixels.
public struct PixelSize: Sendable, Hashable, Codable {
    /// The width.
    public var width: Int
    /// The height.
    public var height: Int

    /// Makes a size.
    public init(width: Int, height: Int) {
        self.width = width
        self.height = height
    }

    /// Reads the size from the header of a JPEG, PNG, GIF or WebP file, without decoding it.
    ///
    /// A JPEG that asks to be turned gives its size as it is shown. The result is nil for any other data.
    public init?(imageData: Data) {
        guard let size = ImageHeader(imageData).size, size.width > 0, size.height > 0 else { return nil }
        self = size
    }

    /// The width over the height; nil unless both are positive.
    public var aspectRatio: Double? { width > 0 && height > 0 ? Double(width) / Double(height) : nil }
}
