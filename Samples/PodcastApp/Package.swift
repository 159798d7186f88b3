// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "PodcastApp",
    platforms: [.macOS(.v14), .iOS(.v17)],
    dependencies: [.package(name: "EpisodeKit", path: "../..")],
    targets: [
        .executableTarget(
            name: "PodcastApp",
            dependencies: [
                .product(name: "EpisodeKit", package: "EpisodeKit"),
                .product(name: "EpisodeIndex", package: "EpisodeKit"),
                .product(name: "EpisodeObservable", package: "EpisodeKit"),
            ])
    ]
)
