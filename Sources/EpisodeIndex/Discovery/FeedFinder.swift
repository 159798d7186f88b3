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
            return try await previews(at: secure, or: plain) { Self.showsNoHTTPS($0.transportError) }
        case .podcastScheme(let secure, let plain):
            return try await previews(at: secure, or: plain) { _ in true }
        }
    }

    private func previews(at secure: URL, or plain: URL, after allowsPlain: (LibraryError) -> Bool) async throws
        -> [FeedPreview]
    {
        do {
            var found = try await previews(at: FeedLocation.canonical(secure))
            // The library may have this feed under its http address.
            if found.first?.isLinkedFromPage == false { found[0].requestedURL = FeedLocation.canonical(plain).url }
            return found
        } catch let error as LibraryError where allowsPlain(error) {
            return try await previews(at: FeedLocation.canonical(plain))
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
        let declared = await follow(page.links.declared, from: location)
        var found = declared.compactMap { try? $0.get() }
        if !found.contains(where: \.isPodcast) {
            found += await follow(page.links.guessed, from: location).compactMap { try? $0.get() }.filter(\.isPodcast)
        }
        try Task.checkCancellation()
        if found.isEmpty {
            // Why the page's own feed has failed says more than that this is a page.
            _ = try declared.first?.get()
            throw LibraryError(wrapping: page, from: location.url)
        }
        for index in found.indices { found[index].isLinkedFromPage = true }
        var sources: Set<URL?> = []
        let distinct = found.filter { sources.insert($0.source).inserted }
        return distinct.filter(\.isPodcast) + distinct.filter { !$0.isPodcast }
    }

    /// In the order of the links.
    private func follow(_ links: [URL], from page: FeedLocation) async -> [Result<FeedPreview, any Error>] {
        await withTaskGroup(of: Numbered<Result<FeedPreview, any Error>>.self) { group in
            for (index, link) in links.prefix(Self.mostLinksFollowed).enumerated() {
                let linked = page.moved(to: link)
                let target = FeedLocation.canonical(linked.url, credentials: linked.access?.knownCredentials)
                group.addTask {
                    do {
                        return Numbered(value: .success(try await preview(target)), index: index)
                    } catch {
                        return Numbered(value: .failure(error), index: index)
                    }
                }
            }
            let results = await group.reduce(into: []) { $0.append($1) }
            return results.sorted { $0.index < $1.index }.map(\.value)
        }
    }

    /// A certificate that is not trusted is a warning, and no reason to send the address unencrypted.
    private static func showsNoHTTPS(_ error: TransportError?) -> Bool {
        guard let error, !error.isUntrustedCertificate else { return false }
        return error.code == .connectionFailed || error.code == .timedOut
    }
}

/// An address has given a web page in place of a feed.
struct WebPage: Error {
    let error: FeedError
    let links: FeedLinks
}
