import Foundation

#if canImport(CoreGraphics)
    import CoreGraphics
#endif

/// Places cards of different heights in columns. It is plain geometry, for any front end.
///
/// Appending never moves an earlier item. For another width, make another layout.
public struct MasonryLayout: Sendable {
    private struct Section {
        let header: CGRect
        var items: [(frame: CGRect, column: Int)] = []
    }

    /// How many columns there are.
    public let columnCount: Int
    /// The width of each.
    public let columnWidth: CGFloat

    private let configuration: Configuration
    private let spacing: CGFloat
    private let left: CGFloat
    private var sections: [Section] = []
    /// Each column's items from top to bottom, for binary search.
    private var columns: [[(section: Int, item: Int)]]
    /// Where each column's next item would begin.
    private var tops: [CGFloat]
    private var bottom: CGFloat

    /// Makes an empty layout.
    public init(width: CGFloat, configuration: Configuration = Configuration()) {
        self.configuration = configuration
        spacing = configuration.spacing.asLength
        left = configuration.insets.left.asLength
        let room = (width.asLength - left - configuration.insets.right.asLength).asLength
        let fitting = (room + spacing) / (max(configuration.columns.minimumWidth.asLength, 1) + spacing)
        columnCount = min(max(configuration.columns.count ?? Int(fitting), 1), 1000)
        columnWidth = ((room + spacing) / CGFloat(columnCount) - spacing).asLength
        columns = Array(repeating: [], count: columnCount)
        bottom = configuration.insets.top.asLength
        tops = Array(repeating: bottom, count: columnCount)
    }

    /// The height of all that has been appended, with the insets.
    public var contentHeight: CGFloat { bottom + configuration.insets.bottom.asLength }

    /// How many sections there are.
    public var numberOfSections: Int { sections.count }

    /// How many items a section has; zero for a section that does not exist.
    public func numberOfItems(inSection section: Int) -> Int {
        sections.indices.contains(section) ? sections[section].items.count : 0
    }

    /// Begins a section below all earlier items.
    public mutating func appendSection(headerHeight: CGFloat = 0, items: [Item] = []) {
        let width = CGFloat(columnCount) * (columnWidth + spacing) - spacing
        let header = CGRect(x: left, y: tops.max() ?? 0, width: width, height: headerHeight.asLength)
        sections.append(Section(header: header))
        if header.height > 0 { bottom = header.maxY }
        tops = tops.map { _ in header.height > 0 ? header.maxY + spacing : header.minY }
        append(items)
    }

    /// Adds items to the last section, or to a first one without a header.
    public mutating func append(_ items: [Item]) {
        guard let section = sections.indices.last else { return appendSection(items: items) }
        for item in items {
            let index = sections[section].items.count
            let column =
                configuration.placement == .inTurn ? index % columnCount : tops.indices.min { tops[$0] < tops[$1] } ?? 0
            let frame = CGRect(
                x: left + CGFloat(column) * (columnWidth + spacing), y: tops[column], width: columnWidth,
                height: height(of: item))
            sections[section].items.append((frame, column))
            columns[column].append((section, index))
            tops[column] = frame.maxY + spacing
            bottom = max(bottom, frame.maxY)
        }
    }

    /// An item's frame; nil if there is no such item.
    public func frame(at indexPath: IndexPath) -> CGRect? { item(at: indexPath)?.frame }

    /// An item's column, from zero; nil if there is no such item.
    public func column(at indexPath: IndexPath) -> Int? { item(at: indexPath)?.column }

    /// A header's frame; nil if the section has none.
    public func headerFrame(inSection section: Int) -> CGRect? {
        sections.indices.contains(section) && sections[section].header.height > 0 ? sections[section].header : nil
    }

    /// The items that overlap a rectangle, in order. Those outside it are not looked at.
    public func indexPaths(in rect: CGRect) -> [IndexPath] {
        let found = columns.flatMap { column in
            Self.indices(overlapping: rect, count: column.count) {
                sections[column[$0].section].items[column[$0].item].frame
            }.map { column[$0] }
        }
        return found.sorted(by: <).map { IndexPath(indexes: [$0.section, $0.item]) }
    }

    /// The sections whose headers overlap a rectangle, in order.
    public func sectionsWithHeaders(in rect: CGRect) -> [Int] {
        Self.indices(overlapping: rect, count: sections.count) { sections[$0].header }.filter {
            sections[$0].header.height > 0
        }
    }

    private func item(at indexPath: IndexPath) -> (frame: CGRect, column: Int)? {
        guard indexPath.count == 2, (0..<numberOfItems(inSection: indexPath[0])).contains(indexPath[1]) else {
            return nil
        }
        return sections[indexPath[0]].items[indexPath[1]]
    }

    private func height(of item: Item) -> CGFloat {
        let ratio = [item.aspectRatio ?? 0, configuration.defaultAspectRatio].first { $0 > 0 && $0.isFinite } ?? 1
        let range = configuration.aspectRatioRange
        return (columnWidth / CGFloat(min(max(ratio, range.lowerBound), range.upperBound))).asLength
            + item.captionHeight.asLength
    }

    /// For frames that stand one above the other.
    private static func indices(overlapping rect: CGRect, count: Int, frame: (Int) -> CGRect) -> [Int] {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if frame(middle).maxY > rect.minY { high = middle } else { low = middle + 1 }
        }
        return (low..<count).prefix { frame($0).minY < rect.maxY }.filter {
            frame($0).maxX > rect.minX && frame($0).minX < rect.maxX
        }
    }
}

extension CGFloat {
    fileprivate var asLength: CGFloat { self > 0 && isFinite ? Swift.min(self, 1e9) : 0 }
}
