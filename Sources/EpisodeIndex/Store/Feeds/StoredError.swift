/// What is kept of a feed's last failure.
struct StoredError: Codable {
    private let code: String
    private let reason: String
    private let source: String?
    private let httpStatus: Int?

    init(_ error: LibraryError) {
        code = error.code.rawValue
        reason = error.reason
        source = error.source
        httpStatus = error.httpStatus
    }

    var error: LibraryError {
        var error = LibraryError(LibraryError.Code(rawValue: code), reason, source: source)
        error.httpStatus = httpStatus
        return error
    }
}
