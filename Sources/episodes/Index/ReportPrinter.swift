import EpisodeIndex
import EpisodeKit
import Foundation

/// Prints what `add` and `refresh` have done. It comes after the work, so that a closed pipe cannot cut that short.
struct ReportPrinter {
    private struct Document: Encodable {
        struct Feed: Encodable {
            let feedID: FeedID?
            let title: String?
            let outcome: RefreshReport.Outcome
            let added: Int
            let updated: Int
            let withdrawn: Int
            let isComplete: Bool?
            let error: String?
            let errorCode: String?
        }

        let added: Int
        let updated: Int
        let withdrawn: Int
        let failed: Int
        let feeds: [Feed]
    }

    let console: Console
    let printsJSON: Bool

    func print(_ entries: [RefreshReport.Entry], listsUnchanged: Bool) throws {
        for entry in entries {
            let name = entry.title.map { "\($0): " } ?? ""
            if let error = entry.error { console.fail(name + error.description) }
            if !entry.isComplete { console.note(name + "the feed is cut short; its complete episodes are kept") }
        }
        let total = entries.map(\.counts).reduce(EpisodeCounts(), +)
        let failed = entries.count { $0.error != nil }
        if printsJSON {
            let feeds = entries.map {
                Document.Feed(
                    feedID: $0.feedID, title: $0.title, outcome: $0.outcome, added: $0.counts.added,
                    updated: $0.counts.updated,
                    withdrawn: $0.counts.withdrawn, isComplete: $0.outcome == .failed ? nil : $0.isComplete,
                    error: $0.error?.description, errorCode: $0.error?.code.rawValue)
            }
            return try console.write(
                JSONText.encode(
                    Document(
                        added: total.added, updated: total.updated, withdrawn: total.withdrawn, failed: failed,
                        feeds: feeds)))
        }
        for entry in entries where listsUnchanged || entry.outcome != .unchanged {
            guard entry.outcome != .failed, let id = entry.feedID else { continue }
            let title = (entry.title ?? "").orUntitled
            try console.print("\(id.shortText)  \(title.withoutControlCharacters): \(Self.summary(of: entry))")
        }
        try console.print("\(counted(entries.count, "feed")): \(Self.summary(of: total)), \(grouped(failed)) failed")
    }

    private static func summary(of entry: RefreshReport.Entry) -> String {
        switch entry.outcome {
        case .subscribed: counted(entry.counts.added, "episode")
        case .updated: summary(of: entry.counts)
        case .unchanged: "already subscribed"
        default:
            entry.source == nil
                ? "skipped, as it has no address" : "skipped, as it is gone or asked for a pause; see --force"
        }
    }

    private static func summary(of counts: EpisodeCounts) -> String {
        "\(grouped(counts.added)) added, \(grouped(counts.updated)) updated, \(grouped(counts.withdrawn)) withdrawn"
    }
}
