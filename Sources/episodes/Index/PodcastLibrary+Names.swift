import EpisodeIndex
import EpisodeKit
import Foundation

// Finds feeds and episodes by what a person would type.
extension PodcastLibrary {
    private static let shortestPrefix = 4

    /// Each name is an ID or its start, an address, a file's path or a whole title.
    func subscriptions(named names: [String]) async throws -> [FeedSubscription] {
        guard !names.isEmpty else { return [] }
        let all = try await subscriptions()
        var found: [FeedSubscription] = []
        for name in names {
            let source = try await subscription(at: URL(typedAddress: name) ?? URL(fileURLWithPath: name))
            let candidates = [
                all.filter { $0.id == source?.id },
                all.filter { name.count >= Self.shortestPrefix && $0.id.rawValue.hasPrefix(name.lowercased()) },
                all.filter { !name.isEmpty && $0.feed.title.lowercased() == name.lowercased() },
            ]
            let shown = name.contains("://") ? "that address" : "“\(name)”"
            guard let matches = candidates.first(where: { !$0.isEmpty }) else {
                throw CommandError("no feed goes by \(shown); 'episodes feeds' lists them")
            }
            guard matches.count == 1 else {
                throw CommandError(
                    "several feeds go by \(shown); use an ID: \(matches.map(\.id.rawValue).joined(separator: ", "))")
            }
            if !found.contains(matches[0]) { found.append(matches[0]) }
        }
        return found
    }

    func episodeID(startingWith prefix: String) async throws -> EpisodeID {
        guard prefix.count >= Self.shortestPrefix else {
            throw CommandError("“\(prefix)” is too short; give four or more characters of the ID")
        }
        let matches = try await episodeIDs(startingWith: prefix.lowercased())
        guard let id = matches.first else {
            throw CommandError("no episode has the ID “\(prefix)”; 'episodes list' shows the IDs")
        }
        guard matches.count == 1 else {
            throw CommandError("several IDs start with “\(prefix)”: \(matches.map(\.rawValue).joined(separator: ", "))")
        }
        return id
    }
}

extension URL {
    /// Nil for what is to be taken as a file's path.
    init?(typedAddress text: String) {
        guard text.contains("://"), !FileManager.default.fileExists(atPath: text) else { return nil }
        self.init(feedAddress: text)
    }
}
