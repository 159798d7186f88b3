// Apple's SQLite does not let a test step in when a connection is opened.
#if os(Linux)
    import CEpisodeSQLite
    import Foundation
    import Testing

    @testable import EpisodeIndex
    @testable import EpisodeTestSupport

    /// SQLite before 3.51.3 can lose pages if another connection writes just as a checkpoint begins.
    @Suite(.serialized)
    struct CheckpointTests {
        let scratch = Scratch()
        let library: PodcastLibrary
        let rival: Connection
        /// For each checkpoint that has started, whether the rival could commit a write at that moment.
        let overlaps = Locked<[Bool]>([])

        init() throws {
            CheckpointSpy.install()
            let file = scratch[CheckpointSpy.fileName]
            library = try PodcastLibrary(fileURL: file)
            rival = try Connection(path: file.path, access: .readWrite)
            rival.waitForLocks(upTo: .zero)
            try rival.run("CREATE TABLE filler (bytes)")
        }

        private func write(atEachCheckpoint script: String) {
            CheckpointSpy.atStart.update { [rival, overlaps] in
                $0 = { overlaps.update { $0.append((try? rival.execute(script: script)) != nil) } }
            }
        }

        @Test func noOtherConnectionCanWriteDuringACheckpoint() async throws {
            write(atEachCheckpoint: "INSERT INTO filler VALUES (1)")
            defer { CheckpointSpy.atStart.update { $0 = nil } }
            for _ in 0..<2 { try await library.execute("INSERT INTO filler VALUES (zeroblob(30000000))") }
            #expect(overlaps.value == [false, false])
            try await library.close()
            #expect(overlaps.value == [false, false, false])
            try rival.checkIntegrity()
        }

        @Test func noCheckpointBeginsDuringAnotherConnectionsWrite() async throws {
            try rival.execute(script: "BEGIN IMMEDIATE; INSERT INTO filler VALUES (1)")
            write(atEachCheckpoint: "COMMIT")
            defer { CheckpointSpy.atStart.update { $0 = nil } }
            try await library.close()
            #expect(overlaps.value.isEmpty)
        }

        @Test func theLogOfManyWritesStaysShort() async throws {
            for _ in 0..<8 { try await library.execute("INSERT INTO filler VALUES (zeroblob(10000000))") }
            let log = try FileHandle(forReadingFrom: scratch[CheckpointSpy.fileName + "-wal"])
            #expect(try log.seekToEnd() < 40_000_000)
        }
    }

    /// Steps in whenever any connection to a file of one name has taken the lock for a checkpoint.
    private enum CheckpointSpy {
        static let fileName = "spied-on.sqlite"
        static let atStart = Locked<(() -> Void)?>(nil)

        /// The index of that lock in the shared memory. See https://sqlite.org/walformat.html#wal_locks.
        private static let checkpointLock: Int32 = 1
        /// A pointer, since Swift 6.3 gives a global of this struct too few bytes.
        nonisolated(unsafe) private static var original: UnsafePointer<sqlite3_io_methods>?
        nonisolated(unsafe) private static let spying = UnsafeMutablePointer<sqlite3_io_methods>.allocate(capacity: 1)

        static func install() {
            let didOpen: @convention(c) (OpaquePointer?) -> Int32 = { handle in
                CheckpointSpy.spy(on: handle)
                return SQLITE_OK
            }
            sqlite3_auto_extension(unsafeBitCast(didOpen, to: (@convention(c) () -> Void).self))
        }

        private static func spy(on handle: OpaquePointer?) {
            guard let path = sqlite3_db_filename(handle, "main"), String(cString: path).hasSuffix(fileName) else {
                return
            }
            var file: UnsafeMutablePointer<sqlite3_file>?
            sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file)
            guard let file, let methods = file.pointee.pMethods else { return }
            if original == nil {
                original = methods
                spying.initialize(to: methods.pointee)
                spying.pointee.xShmLock = { CheckpointSpy.lock($0, index: $1, count: $2, flags: $3) }
            }
            file.pointee.pMethods = UnsafePointer(spying)
        }

        private static func lock(_ file: UnsafeMutablePointer<sqlite3_file>?, index: Int32, count: Int32, flags: Int32)
            -> Int32
        {
            let code = original?.pointee.xShmLock?(file, index, count, flags) ?? SQLITE_MISUSE
            let isCheckpoint = index == checkpointLock && count == 1 && flags == SQLITE_SHM_LOCK | SQLITE_SHM_EXCLUSIVE
            if code == SQLITE_OK, isCheckpoint { atStart.value?() }
            return code
        }
    }
#endif
