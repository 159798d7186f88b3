// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "EpisodeKit",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .library(name: "EpisodeKit", targets: ["EpisodeKit"]),
        .executable(name: "episodes", targets: ["episodes"]),
    ],
    targets: [
        .target(name: "EpisodeKit", dependencies: ["CLibXML2", "CByteScan"]),
        .executableTarget(name: "episodes", dependencies: ["EpisodeKit", "CProcess"]),
        .target(name: "CProcess"),

        // libxml2's headers stay inside this C target: importing them into Swift breaks dependents' debug builds.
        .target(
            name: "CLibXML2",
            dependencies: [.target(name: "LibXML2SearchPath", condition: .when(platforms: [.linux]))],
            linkerSettings: [.linkedLibrary("xml2"), .linkedLibrary("iconv", .when(platforms: [.macOS, .iOS]))]),
        .systemLibrary(name: "LibXML2SearchPath", pkgConfig: "libxml-2.0", providers: [.apt(["libxml2-dev"])]),
        .target(name: "CByteScan"),
    ]
)
