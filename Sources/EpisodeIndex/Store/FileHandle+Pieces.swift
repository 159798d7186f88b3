import Foundation

extension FileHandle {
    private static let bytesReadAtOnce = 1 << 20

    /// Reads to the end through one buffer. On Apple systems, `read(upToCount:)` keeps all that it has returned until an
    /// autorelease pool is drained.
    func forEachPiece(_ visit: (Data) throws -> Void) throws {
        var buffer = Data(count: Self.bytesReadAtOnce)
        while true {
            let count = buffer.withUnsafeMutableBytes { Foundation.read(fileDescriptor, $0.baseAddress, $0.count) }
            if count == 0 { return }
            if count > 0 {
                try visit(buffer.prefix(count))
            } else if errno != EINTR {
                throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO)
            }
        }
    }
}
