/// What a server says to tell one copy of a file from another.
struct FileVersion: Sendable {
    var etag: String?
    var lastModified: String?

    /// For `If-Range`, which takes no weak ETag.
    var validator: String? {
        guard let etag, !etag.uppercased().hasPrefix("W/") else { return lastModified }
        return etag
    }
}
