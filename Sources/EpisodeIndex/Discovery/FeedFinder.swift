import EpisodeHTTP
import EpisodeKit
import Foundation

/// Gets from what someone has pasted to the feeds that it leads to. It stores nothing.
struct FeedFinder: Sendable {
    /// A page can send us to no more addresses than these, for each kind of link.
    private static let mostLinksFollowed = 10

    private let fetcher: FeedFetcher

    init(downloader: FeedDownloader) { fetcher = FeedFetcher(downloader: downloader, maximumPages: 1) }

    func previews(for text: String) async throws -> [FeedPreview] {
        switch PastedAddress(text) {
        case nil:
            let advice = text.contains("@") ? "; one with a password must start with https://" : ""
            throw LibraryError(.invalidArgument, AddressCheck.problem(in: text) ?? "this is not a web address" + advice)
        case .complete(let url):
            return try await previews(at: FeedLocation.checked(url, credentials: nil))
        case .apple(let id):
            let url = try await AppleLookup(downloader: fetcher.downloader).feedURL(ofShow: id)
            return [try await preview(FeedLocation.checked(url, credentials: nil))]
        case .withoutScheme(let secure, let plain):
            do {
                return try await previews(at: FeedLocation.canonical(secure))
            } catch let error as LibraryError
                where error.transportError?.code == .connectionFailed || error.transportError?.code == .timedOut
            {
                return try await previews(at: FeedLocation.canonical(plain))
            }
        }
    }

    func preview(_ location: FeedLocation) async throws -> FeedPreview {
        do {
            return FeedPreview(try await fetcher.fetch(location), requestedURL: location.url)
        } catch {
            throw error is CancellationError ? error : LibraryError(wrapping: error, from: location.url)
        }
    }

    /// The feed at an address, or those of the web page there.
    private func previews(at location: FeedLocation) async throws -> [FeedPreview] {
        let page: WebPage
        do {
            return [FeedPreview(try await fetcher.fetch(location), requestedURL: location.url)]
        } catch let error as WebPage {
            page = error
        } catch {
            throw error is CancellationError ? error : LibraryError(wrapping: error, from: location.url)
        }
        var found = await follow(page.links.declared, from: location)
        if !found.contains(where: \.isPodcast) {
            found += await follow(page.links.guessed, from: location).filter(\.isPodcast)
        }
        try Task.checkCancellation()
        guard !found.isEmpty else { throw LibraryError(wrapping: page, from: location.url) }

        for index in found.indices { found[index].isLinkedFromPage = true }
        var sources: Set<URL?> = []
        let distinct = found.filter { sources.insert($0.source).inserted }
        return distinct.filter(\.isPodcast) + distinct.filter { !$0.isPodcast }
    }

    /// In the order of the links. One that fails is left out.
    private func follow(_ links: [URL], from page: FeedLocation) async -> [FeedPreview] {
        await withTaskGroup(of: (index: Int, preview: FeedPreview?).self) { group in
            for (index, link) in links.prefix(Self.mostLinksFollowed).enumerated() {
                let target = page.moved(to: link)
                group.addTask {
                    (index, try? await preview(FeedLocation.canonical(target.url, credentials: target.credentials)))
                }
            }
            let results = await group.reduce(into: []) { $0.append($1) }
            return results.sorted { $0.index < $1.index }.compactMap(\.preview)
        }
    }
}

/// An address has given a web page in place of a feed.
struct WebPage: Error {
    let error: FeedError
    let links: FeedLinks
}
