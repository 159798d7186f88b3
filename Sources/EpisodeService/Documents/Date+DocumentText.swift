import EpisodeKit
import Foundation

extension Date {
    /// The date as every document gives it, in whole seconds: `2024-03-04T10:00:00Z`.
    var documentText: String? {
        Timestamp.text(for: Date(timeIntervalSinceReferenceDate: timeIntervalSinceReferenceDate.rounded(.down)))
    }
}
