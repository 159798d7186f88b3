import Foundation

/// An address that a feed points to, and that has not become its own.
struct PendingMove: Sendable, Equatable {
    let url: URL
    let firstSeenAt: Date
}
