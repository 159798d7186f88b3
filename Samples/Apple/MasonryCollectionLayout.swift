// Not compiled against an Apple SDK; see README.md.

import EpisodeArtwork
import UIKit

final class MasonryCollectionLayout: UICollectionViewLayout {
    var configuration = MasonryLayout.Configuration(columns: .minimumWidth(160), spacing: 12)
    /// Zero for no headers.
    var headerHeight: CGFloat = 0
    var item: (IndexPath) -> MasonryLayout.Item = { _ in MasonryLayout.Item(captionHeight: 44) }

    private var layout = MasonryLayout(width: 0)
    private var width: CGFloat = 0

    override func prepare() {
        super.prepare()
        guard let view = collectionView else { return }
        width = view.bounds.width
        layout = MasonryLayout(width: width, configuration: configuration)
        for section in 0..<view.numberOfSections {
            let items = (0..<view.numberOfItems(inSection: section)).map { item(IndexPath(item: $0, section: section)) }
            layout.appendSection(headerHeight: headerHeight, items: items)
        }
    }

    override var collectionViewContentSize: CGSize { CGSize(width: width, height: layout.contentHeight) }

    override func shouldInvalidateLayout(forBoundsChange bounds: CGRect) -> Bool { bounds.width != width }

    override func layoutAttributesForElements(in rect: CGRect) -> [UICollectionViewLayoutAttributes]? {
        let headers = layout.sectionsWithHeaders(in: rect).compactMap {
            layoutAttributesForSupplementaryView(
                ofKind: UICollectionView.elementKindSectionHeader, at: IndexPath(item: 0, section: $0))
        }
        return headers + layout.indexPaths(in: rect).compactMap { layoutAttributesForItem(at: $0) }
    }

    override func layoutAttributesForItem(at path: IndexPath) -> UICollectionViewLayoutAttributes? {
        guard let frame = layout.frame(at: path) else { return nil }
        let attributes = UICollectionViewLayoutAttributes(forCellWith: path)
        attributes.frame = frame
        return attributes
    }

    override func layoutAttributesForSupplementaryView(ofKind kind: String, at path: IndexPath)
        -> UICollectionViewLayoutAttributes?
    {
        guard let frame = layout.headerFrame(inSection: path.section) else { return nil }
        let attributes = UICollectionViewLayoutAttributes(forSupplementaryViewOfKind: kind, with: path)
        attributes.frame = frame
        return attributes
    }
}
