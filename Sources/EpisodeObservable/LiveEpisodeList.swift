import EpisodeIndex
import EpisodeKit
import Observation

/// A query's list that keeps itself up to date, for SwiftUI and for anything else that tracks `Observable` values.
///
/// It observes from its creation until it is released or the library is closed.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
public final class LiveEpisodeList {
    /// The latest result. It is empty until the first has come, and stays while a new query is loading.
    public private(set) var list = EpisodeList()
    /// Whether the present query has given neither a list nor an error yet.
    public private(set) var isLoading = true
    /// Why observing has stopped, if the library could not be read. Setting another query starts it again.
    public private(set) var error: LibraryError?
    /// Which episodes are listed. Change it to filter, sort or load more.
    public var query: EpisodeQuery {
        didSet {
            if query != oldValue { observe() }
        }
    }

    private let library: PodcastLibrary
    @ObservationIgnored private var task: Task<Void, Never>?

    /// Begins to observe.
    public init(_ query: EpisodeQuery = EpisodeQuery(), in library: PodcastLibrary) {
        self.query = query
        self.library = library
        observe()
    }

    deinit { task?.cancel() }

    private func observe() {
        task?.cancel()
        isLoading = true
        error = nil
        let lists = library.observeEpisodes(matching: query)
        task = Task { [weak self] in
            var failure: LibraryError?
            do {
                // `observe` cancels on this actor too, so an earlier query's list never replaces a later one's.
                for try await list in lists where !Task.isCancelled {
                    self?.list = list
                    self?.isLoading = false
                }
            } catch {
                failure = error as? LibraryError
            }
            guard !Task.isCancelled else { return }
            self?.error = failure
            self?.isLoading = false
        }
    }
}
