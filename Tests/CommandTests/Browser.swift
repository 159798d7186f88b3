import Foundation
import Testing

@testable import EpisodeTestSupport

/// Headless Chromium, driven through its DevTools pipe. It can reach nothing but loopback.
final class Browser: @unchecked Sendable {
    static let program = ["/usr/bin/chromium", "/usr/bin/google-chrome"].first(
        where: FileManager.default.isExecutableFile)

    private let profile = Scratch()
    private let process = Process()
    private let commands = Pipe()
    private let messages = Locked<[Data]>([])
    private var lastID = 0
    private var session: String?

    init(opening page: URL, width: Int = 1200, isDark: Bool = false) async throws {
        let replies = Pipe()
        process.executableURL = URL(fileURLWithPath: "/bin/sh")
        process.arguments = [
            "-c", #"exec "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh", try #require(Self.program), "--headless",
            "--no-sandbox", "--disable-gpu",
            "--disable-dev-shm-usage", "--disable-background-networking", "--remote-debugging-pipe",
            "--no-proxy-server", "--mute-audio",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=\(profile.url.path)",
        ]
        process.environment = ["PATH": "/usr/bin:/bin", "HOME": profile.url.path, "LANG": "en_US.UTF-8", "TZ": "UTC"]
        process.standardInput = commands
        process.standardOutput = replies
        try process.run()
        Thread.detachNewThread { [messages] in
            var pending = Data()
            while case let more = replies.fileHandleForReading.availableData, !more.isEmpty {
                let parts = (pending + more).split(separator: 0, omittingEmptySubsequences: false)
                messages.update { $0 += parts.dropLast() }
                pending = Data(parts.last ?? Data())
            }
        }
        let target = try await send("Target.createTarget", ["url": "about:blank"])["targetId"] ?? ""
        session =
            try await send("Target.attachToTarget", ["targetId": target, "flatten": true])["sessionId"] as? String
        try await send("Runtime.enable")
        try await send(
            "Emulation.setDeviceMetricsOverride",
            ["width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false])
        try await send(
            "Emulation.setEmulatedMedia",
            ["features": [["name": "prefers-color-scheme", "value": isDark ? "dark" : "light"]]])
        try await send("Page.navigate", ["url": page.absoluteString])
        try await wait(until: "location.protocol != 'about:' && document.readyState == 'complete'")
    }

    /// Chromium ends when its pipe closes.
    deinit { try? commands.fileHandleForWriting.close() }

    var exceptions: [String] { messages.value.map(\.text).filter { $0.contains("Runtime.exceptionThrown") } }

    /// The names in the list, with commas between them.
    static let names = "String(all('#list .name').map((name) => name.textContent))"
    /// Whether anything in the page's header is cut off, or the page scrolls sideways.
    static let isClipped = """
        $('html').scrollWidth > innerWidth || all('#bar > *, #bar h1, #bar p').some((part) =>
            part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 5
                || part.getBoundingClientRect().bottom > $('#bar').offsetHeight)
        """

    /// The expression's value, as text.
    @discardableResult
    func evaluate(_ expression: String) async throws -> String {
        let prelude = "var $ = (s) => document.querySelector(s), all = (s) => [...document.querySelectorAll(s)];"
        let reply = try await send(
            "Runtime.evaluate", ["expression": "\(prelude) String(\(expression))", "userGesture": true])
        try #require(reply["exceptionDetails"] == nil, "\(expression)")
        return (reply["result"] as? [String: Any])?["value"] as? String ?? ""
    }

    func wait(until condition: String, sourceLocation: SourceLocation = #_sourceLocation) async throws {
        try await eventually(sourceLocation: sourceLocation) { try await evaluate("!!(\(condition))") == "true" }
    }

    /// Presses Tab until the focus is on what a selector names.
    func tab(to selector: String) async throws {
        for _ in 0..<40 where try await evaluate("document.activeElement.matches(`\(selector)`)") != "true" {
            try await press("Tab")
        }
        try #require(await evaluate("document.activeElement.matches(`\(selector)`)") == "true", "\(selector)")
    }

    func type(_ text: String) async throws { try await send("Input.insertText", ["text": text]) }

    func press(_ key: String) async throws {
        let code = ["Tab": 9, "Enter": 13, "ArrowDown": 40][key] ?? 0
        try await send(
            "Input.dispatchKeyEvent",
            ["type": "keyDown", "key": key, "text": key == "Enter" ? "\r" : "", "windowsVirtualKeyCode": code])
        try await send("Input.dispatchKeyEvent", ["type": "keyUp", "key": key])
    }

    @discardableResult
    private func send(_ method: String, _ parameters: [String: Any] = [:]) async throws -> [String: Any] {
        lastID += 1
        var message: [String: Any] = ["id": lastID, "method": method, "params": parameters]
        message["sessionId"] = session
        try commands.fileHandleForWriting.write(contentsOf: JSONSerialization.data(withJSONObject: message) + [0])
        let start = "{\"id\":\(lastID),".data
        try await eventually { messages.value.contains { $0.starts(with: start) } || !process.isRunning }
        let reply = try #require(messages.value.first { $0.starts(with: start) }, "Chromium has ended.")
        return try #require(json(reply)["result"] as? [String: Any], "\(reply.text)")
    }
}
