import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

extension Shell {
    /// The JSON object that a line prints.
    func document(_ line: String) async throws -> NSDictionary { try await json(self(line).data) }

    /// The list that a line prints as JSON.
    func list(_ line: String) async throws -> EpisodeList {
        try await JSONDecoder().decode(EpisodeList.self, from: self(line).data)
    }

    /// The first element of an array in the JSON object that a line prints.
    func first(of key: String, printedBy line: String) async throws -> [String: Any] {
        let elements = try await document(line)[key] as? [[String: Any]]
        return try #require(elements?.first)
    }
}
