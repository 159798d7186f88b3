import EpisodeKit
import Foundation

/// A file that was named on the command line, or found in a folder that was.
struct Input: Sendable {
    /// The path as the user would write it.
    let name: String
    let isFromFolder: Bool

    var fileURL: URL { URL(fileURLWithPath: name, isDirectory: false) }
    var label: String { name == "-" ? "standard input" : name }

    var looksLikeAnAddress: Bool {
        let head = name.prefix { $0 != "/" }
        return name.contains("/") && head.dropFirst(2).contains(".") && Self.fileType(String(head)) == nil
    }

    /// Each folder gives its files and its subfolders' in name order, without hidden ones.
    static func expanding(_ operands: [String], console: Console) -> [Input] {
        operands.flatMap { operand -> [Input] in
            if operand.contains("://"), fileType(operand) == nil {
                // It is not quoted, as it may hold a password.
                console.fail(
                    "an address was given in place of a file; only 'episodes add' takes addresses, and only valid ones")
                return []
            }
            return operand != "-" && fileType(operand) == S_IFDIR
                ? files(in: operand, console: console) : [Input(name: operand, isFromFolder: false)]
        }
    }

    /// A folder holds all sorts of things; only a file that is named like a feed has to be one.
    func isPassedOver(for error: FeedError) -> Bool {
        isFromFolder && !["xml", "rss", "atom"].contains(fileURL.pathExtension.lowercased())
            && [.wrongFormat, .empty, .subscriptionList, .malformed, .serviceError].contains(error.code)
    }

    static func note(passedOver names: [String], console: Console) {
        guard let first = names.first else { return }
        console.note(
            names.count == 1
                ? "Passed over \(first), which is not a feed."
                : "Passed over \(counted(names.count, "file")) that are not feeds, such as \(first).")
    }

    private static func files(in folder: String, console: Console) -> [Input] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
            console.fail("\(folder): the folder cannot be read")
            return []
        }
        return names.filter { !$0.hasPrefix(".") }.sorted().flatMap { name -> [Input] in
            let path = folder + (folder.hasSuffix("/") ? "" : "/") + name
            // A link to a folder is not followed, as it may lead in a circle. A pipe would never end.
            if fileType(path, followsLinks: false) == S_IFDIR { return files(in: path, console: console) }
            return fileType(path) ?? S_IFREG == S_IFREG ? [Input(name: path, isFromFolder: true)] : []
        }
    }

    private static func fileType(_ path: String, followsLinks: Bool = true) -> mode_t? {
        var status = stat()
        return (followsLinks ? stat(path, &status) : lstat(path, &status)) == 0 ? status.st_mode & S_IFMT : nil
    }
}
