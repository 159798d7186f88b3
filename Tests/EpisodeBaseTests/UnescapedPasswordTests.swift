import EpisodeBase
import Foundation
import Testing

struct UnescapedPasswordTests {
    @Test(arguments: [
        "http://me:pa#ss@a.example/f", "http://me:pa/ss@a.example/f", "http://me:pa?ss@a.example/f",
        "http://me:12#34@127.0.0.1:8000/f", "http://me:123/x@127.0.0.1/f", "http://john.doe:/x@127.0.0.1/f",
        "http://john.doe:123/x@a.example/f", "http://john.doe:80#x@a.example/f", "http://me:123/@a.example/f",
        "http://me:12?a=b@a.example/f", "http://me:1/x@a.example/f?email=a@example.com", "http://:1/x@a.example",
        "http://me@mail.example:word@a.example/f", "http://me@mail.example:12/x@a.example/f",
        "http://me:p@ss/word@a.example/f", "http://me:p@s.s#word@a.example/f", "http://office/me:word@a.example/f",
        "feed:https://me:1#2@a.example", " itpc://me:1#2@a.example", "http://me:a://b@a.example",
    ])
    func saysWhatToDo(address: String) throws {
        let problem = try #require(Address.passwordProblem(in: address))
        #expect(problem.contains("# as %23, / as %2F, ? as %3F, @ as %40"))
        #expect(!problem.contains("example"))
        // The library sees the address only after `URL` has read it.
        if let url = URL(string: address), url.user == nil {
            #expect(Address.passwordProblem(in: url.absoluteString) == problem)
        }
    }

    @Test(arguments: [
        "", "://", "http://", "@", "Live: me@home", "file:///feeds/a:b@c.xml", "http://a.example/f",
        "http://me:word@a.example/f", "http://me%40mail.example:a%23%2F%3F@a.example/f",
        "http://127.0.0.1:8000/@show/feed.xml", "http://127.0.0.1:4321/f?email=a@example.com",
        "http://localhost:4321/a@b.example/f", "http://[::1]:4321/a@b.example", "https://a.example/@john.doe.rss",
        "https://a.example/t:1/a@b.example/f", "https://a.example:8443/a@b.example/f", "http://nas/a@b.example/f",
        "http://nas:4321/@show/feed.xml", "http://nas:4321/f?email=a@example.com&to=b@example.com",
        "https://me:word@a.example/@show?email=a@example.com", "http://a.example:4321/a%40b.example/f",
    ])
    func acceptsOtherText(address: String) {
        #expect(Address.passwordProblem(in: address) == nil)
    }

    @Test(arguments: [
        ("me:word@a.example/f", true), ("//me:word@a.example", true), ("http:/me:a/b@a.example", true),
        ("./a:b@c.xml", false), ("/feeds/a:b@c.xml", false), ("me@home: live", false), ("show.xml", false),
    ])
    func knowsWhatMustNotBeQuoted(text: String, mayHoldPassword: Bool) {
        #expect(Address.mayHoldPassword(text) == mayHoldPassword)
    }
}
