import Foundation

/// The image of one reusable cell. An image that arrives after the cell has moved to another row is never shown.
@MainActor
public final class ArtworkSlot<Image: Sendable> {
    /// What the cell has to show now.
    public private(set) var state: ArtworkState<Image> = .placeholder

    private let loader: ArtworkLoader<Image>
    private let onChange: @MainActor (ArtworkState<Image>) -> Void
    private var pending: (url: URL, targetSize: PixelSize?, task: Task<Void, Never>)?

    /// Makes a slot.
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
    public func show(_ url: URL?, targetSize: PixelSize? = nil) {
        let known = url.map { loader.state(for: $0, targetSize: targetSize) } ?? .placeholder
        if let url, case .placeholder = known {
            if pending?.url != url || pending?.targetSize != targetSize { load(url, targetSize: targetSize) }
        } else {
            pending.take()?.task.cancel()
        }
        update(to: known)
    }

    private func load(_ url: URL, targetSize: PixelSize?) {
        pending?.task.cancel()
        let task = Task { [loader, weak self] in
            var state = ArtworkState<Image>.placeholder
            do {
                state = .loaded(try await loader.image(for: url, targetSize: targetSize))
            } catch let error as ArtworkError {
                state = .failed(error)
            } catch {}
            // `show` cancels on this actor too, so nothing can come between this test and the update.
            guard !Task.isCancelled, let self else { return }
            self.pending = nil
            self.update(to: state)
        }
        pending = (url, targetSize, task)
    }

    private func update(to state: ArtworkState<Image>) {
        self.state = state
        onChange(state)
    }
}
