import Foundation

package enum OutputFile {
    /// Replaces a file whole or not at all. A link is followed, and a device or a pipe is simply written to.
    package static func write(_ data: Data, to fileURL: URL) throws {
        var status = stat()
        let isSpecial = stat(fileURL.path, &status) == 0 && status.st_mode & S_IFMT != S_IFREG
        do {
            try data.write(
                to: isSpecial ? fileURL : fileURL.resolvingSymlinksInPath(), options: isSpecial ? [] : .atomic)
        } catch {
            throw failure(error, at: fileURL)
        }
    }

    package static func failure(_ error: any Error, at fileURL: URL) -> FeedError {
        let cause = (error as NSError).userInfo[NSUnderlyingErrorKey] as? NSError
        let reason = cause.flatMap { $0.domain == NSPOSIXErrorDomain ? String(cString: strerror(Int32($0.code))) : nil }
        return FeedError(
            .unwritableFile, "the file cannot be written: \(reason ?? error.localizedDescription)", source: fileURL.path
        )
    }
}
