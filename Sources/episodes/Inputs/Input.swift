import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import EpisodeService
import Foundation

/// A file that was named on the command line, or found in a folder that was.
struct Input: Sendable {
    static let standardInputName = "-"
    private static let feedExtensions = ["xml", "rss", "atom"]
    private static let notAFeedCodes: [FeedError.Code] = [
        .wrongFormat, .empty, .subscriptionList, .malformed, .serviceError,
    ]
    private static let addressInPlaceOfFile = """
        an address was given in place of a file; only 'episodes add' takes addresses, and only valid ones, \
        which start with https:// or http://
        """

    /// The path as the user would write it.
    let name: String
    let isFromFolder: Bool
    /// Whether reading it may wait for another program, as with a pipe.
    var mayWait = false

    var isStandardInput: Bool { name == Self.standardInputName }
    var fileURL: URL { URL(fileURLWithPath: name, isDirectory: false) }
    /// What messages call the input.
    var label: String { isStandardInput ? "standard input" : name }

    /// Whether the error is no failure. A folder holds all sorts of files, and only one named like a feed must be one.
    func isSkipped(after error: FeedError) -> Bool {
        let isNamedLikeAFeed = Self.feedExtensions.contains(fileURL.pathExtension.lowercased())
        return isFromFolder && !isNamedLikeAFeed && Self.notAFeedCodes.contains(error.code)
    }

    /// The inputs that an operand names. A folder gives its own and its subfolders' files by name, without hidden ones.
    static func expanding(_ operand: String, console: Console) -> [Input] {
        let kind = FileKind(at: operand)
        if kind == .missing, operand.mayBeAddress {
            // The address is not quoted, as it may hold a password.
            console.fail(Address.passwordProblem(in: operand) ?? addressInPlaceOfFile)
            return []
        }
        if kind == .folder, operand != standardInputName {
            return files(in: operand, console: console)
        }
        return [Input(name: operand, isFromFolder: false, mayWait: kind == .special || operand == standardInputName)]
    }

    private static func files(in folder: String, console: Console) -> [Input] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
            console.fail("\(folder): the folder cannot be read")
            return []
        }
        let prefix = folder.hasSuffix("/") ? folder : folder + "/"
        var inputs: [Input] = []
        for name in names.sorted() where !name.hasPrefix(".") {
            let path = prefix + name
            switch FileKind(at: path) {
            case .regularFile, .missing:
                // A broken link is kept, so that reading it reports the error.
                inputs.append(Input(name: path, isFromFolder: true))
            case .folder where !FileKind.isLink(at: path):
                inputs += files(in: path, console: console)
            case .folder, .special:
                // A link to a folder may lead in a circle, and reading a pipe might never end.
                break
            }
        }
        return inputs
    }
}

extension Console {
    /// Says which files of a folder were left out for not being feeds, if any were.
    func noteSkipped(_ files: [Input]) {
        guard let first = files.first else { return }
        if files.count == 1 {
            note("Passed over \(first.name), which is not a feed.")
        } else {
            note("Passed over \(counted(files.count, "file")) that are not feeds, such as \(first.name).")
        }
    }
}
