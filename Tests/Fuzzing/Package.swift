// swift-tools-version: 6.0
import PackageDescription

// A package of its own, since it links only with the flags that ./run passes.
let package = Package(
    name: "Fuzzing",
    platforms: [.macOS(.v13)],
    dependencies: [.package(name: "EpisodeKit", path: "../..")],
    targets: [
        .executableTarget(
            name: "fuzz",
            dependencies: ["EpisodeKit", "EpisodeIndex", "EpisodeArtwork"].map {
                .product(name: $0, package: "EpisodeKit")
            })
    ]
)
