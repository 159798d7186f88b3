import EpisodeKit
import Foundation

extension LibraryError {
    /// - Parameter action: What could not be done to the file, such as "written".
    init(fileErrorNumber number: Int32, while action: String, at url: URL) {
        let code: Code = number == ENOSPC || number == EDQUOT ? .diskFull : .storageFailed
        self.init(code, "a download cannot be \(action): \(String(cString: strerror(number)))", source: url.path)
    }

    /// Runs file operations of Foundation's, and turns their error into one that names the place and the cause.
    static func wrappingFileError<Value>(at url: URL, _ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch {
            guard let number = OutputFile.posixCode(behind: error) else {
                let reason = "a download cannot be written: \(error.localizedDescription)"
                throw LibraryError(.storageFailed, reason, source: url.path)
            }
            throw LibraryError(fileErrorNumber: number, while: "written", at: url)
        }
    }
}
