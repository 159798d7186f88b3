import Foundation

/// The image of one reusable cell. An image that arrives after the cell has moved to another row is never shown.
@MainActor
public final class ArtworkSlot<Image: Sendable> {
    private struct PendingLoad {
        let url: URL
        let fallback: URL?
        let targetSize: PixelSize?
        let task: Task<Void, Never>
    }

    /// What the cell has to show now.
    public private(set) var state: ArtworkState<Image> = .placeholder

    private let loader: ArtworkLoader<Image>
    private let onChange: @MainActor (ArtworkState<Image>) -> Void
    private var pending: PendingLoad?

    /// A slot that shows the placeholder. Releasing it cancels its request.
    /// - Parameters:
    ///   - loader: Loads the images.
    ///   - onChange: Updates the cell. The slot keeps it, so it should not keep the slot's owner.
    public init(loader: ArtworkLoader<Image>, onChange: @escaping @MainActor (ArtworkState<Image>) -> Void) {
        self.loader = loader
        self.onChange = onChange
    }

    deinit { pending?.task.cancel() }

    /// Gives the cell another image, or none. Its first state, which is the image if that is in memory, is reported
    /// before this returns.
    public func show(_ url: URL?, targetSize: PixelSize? = nil) { show(url, fallback: nil, targetSize: targetSize) }

    /// As ``show(_:targetSize:)``, but if that image fails, the one at `fallback`: the show's, for an episode's.
    public func show(_ url: URL?, fallback: URL?, targetSize: PixelSize? = nil) {
        guard let url = url ?? fallback else {
            cancelLoad()
            update(to: .placeholder)
            return
        }
        var known = loader.state(for: url, targetSize: targetSize)
        if case .failed = known, let fallback { known = loader.state(for: fallback, targetSize: targetSize) }
        if case .placeholder = known {
            let isAlreadyLoading =
                pending?.url == url && pending?.fallback == fallback && pending?.targetSize == targetSize
            if !isAlreadyLoading { load(url, fallback: fallback, targetSize: targetSize) }
        } else {
            cancelLoad()
        }
        update(to: known)
    }

    private func cancelLoad() {
        pending?.task.cancel()
        pending = nil
    }

    private func load(_ url: URL, fallback: URL?, targetSize: PixelSize?) {
        cancelLoad()
        let task = Task { [loader, weak self] in
            var state = ArtworkState<Image>.placeholder
            do {
                state = .loaded(try await loader.image(for: url, fallback: fallback, targetSize: targetSize))
            } catch let error as ArtworkError {
                state = .failed(error)
            } catch {
                // The only other error is cancellation, which is handled below.
            }
            // `show` cancels on this actor too, so nothing can come between this test and the update.
            guard !Task.isCancelled, let self else { return }
            self.pending = nil
            self.update(to: state)
        }
        pending = PendingLoad(url: url, fallback: fallback, targetSize: targetSize, task: task)
    }

    private func update(to state: ArtworkState<Image>) {
        self.state = state
        onChange(state)
    }
}
