// Only Linux loads libcurl.
#if os(Linux)
    import Foundation
    import Testing

    @testable import EpisodeTestSupport

    struct LibcurlTests {
        @Test func aLibcurlThatCannotBeLoadedIsReportedInTheLoadersWords() async throws {
            let shell = Shell()
            let result = try await shell(
                """
                mkdir lib && echo broken | tee lib/libcurl.so.4 >lib/libcurl-gnutls.so.4
                LD_LIBRARY_PATH=$PWD/lib episodes add \(Server().url("/feed"))
                """)
            let printed = result.output + result.errors
            #expect(printed.contains("libcurl 7.68 or later could not be loaded"))
            #expect(printed.contains("lib/libcurl.so.4"))
        }
    }
#endif
