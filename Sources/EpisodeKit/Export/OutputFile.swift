import Foundation

package enum OutputFile {
    /// Replaces a file whole or not at all. A link is followed, and a device or a pipe is simply written to.
    package static func write(_ data: Data, to fileURL: URL) throws {
        var status = stat()
        let isSpecial = stat(fileURL.path, &status) == 0 && status.st_mode & S_IFMT != S_IFREG
        if status.st_mode & S_IFMT == S_IFDIR {
            throw FeedError(.unwritableFile, "this is a folder, not a file", source: fileURL.path)
        }
        do {
            try data.write(
                to: isSpecial ? fileURL : fileURL.resolvingSymlinksInPath(), options: isSpecial ? [] : .atomic)
        } catch {
            throw failure(error, at: fileURL)
        }
    }

    package static func failure(_ error: any Error, at fileURL: URL) -> FeedError {
        let cause = (error as NSError).userInfo[NSUnderlyingErrorKey]
        let code =
            (cause as? POSIXError)?.code.rawValue
            ?? (cause as? NSError).flatMap { $0.domain == NSPOSIXErrorDomain ? Int32($0.code) : nil }
        let reason = code.map { $0 == ENOENT ? "its folder does not exist" : String(cString: strerror($0)) }
        return FeedError(
            .unwritableFile, "the file cannot be written: \(reason ?? error.localizedDescription)", source: fileURL.path
        )
    }
}
