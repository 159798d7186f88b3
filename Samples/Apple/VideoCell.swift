// Not compiled against an Apple SDK; see README.md.

import EpisodeArtwork
import EpisodeKit
import UIKit

final class VideoCell: UITableViewCell {
    private let thumbnail = UIImageView()
    private let title = UILabel()
    private let date = UILabel()
    private lazy var slot = ArtworkSlot(loader: sharedArtwork) { [thumbnail] state in thumbnail.image = state.image }

    override init(style: UITableViewCell.CellStyle, reuseIdentifier: String?) {
        super.init(style: style, reuseIdentifier: reuseIdentifier)
        thumbnail.contentMode = .scaleAspectFill
        thumbnail.backgroundColor = .secondarySystemFill
        thumbnail.clipsToBounds = true
        title.font = .preferredFont(forTextStyle: .headline)
        title.numberOfLines = 2
        date.font = .preferredFont(forTextStyle: .subheadline)
        date.textColor = .secondaryLabel

        let column = UIStackView(arrangedSubviews: [thumbnail, title, date])
        column.axis = .vertical
        column.spacing = 6
        column.translatesAutoresizingMaskIntoConstraints = false
        contentView.addSubview(column)
        let shape = thumbnail.heightAnchor.constraint(equalTo: thumbnail.widthAnchor, multiplier: 9.0 / 16)
        // Just short of required, as the table rounds each row's height.
        shape.priority = UILayoutPriority(999)
        let margins = contentView.layoutMarginsGuide
        NSLayoutConstraint.activate([
            shape,
            column.topAnchor.constraint(equalTo: margins.topAnchor),
            column.bottomAnchor.constraint(equalTo: margins.bottomAnchor),
            column.leadingAnchor.constraint(equalTo: margins.leadingAnchor),
            column.trailingAnchor.constraint(equalTo: margins.trailingAnchor),
        ])
    }

    required init?(coder: NSCoder) { return nil }

    func show(_ episode: PodcastEpisode, artworkURL: URL?) {
        title.text = episode.title
        date.text = episode.dateText()
        slot.show(artworkURL, targetSize: PixelSize(width: 1120, height: 630))
    }
}
