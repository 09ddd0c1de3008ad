# What the client is expected to do. "mcp-lab run --update-baseline" rewrites this file,
# and keeps comments and each entry's "reason" and "flaky".

formatVersion: 1
judge: 3
platform: linux
clients:
  example:
    results/multiple-blocks:
      stdio: { status: supported, hash: a661e0e475b9, judging: 0b6b33f9a519 }
    results/size:
      stdio: { status: supported, limit: 1000000, hash: 19c09ec35846, judging: 9f168f8d1af7 }
    results/structured-only:
      stdio:
        status: unsupported
        hash: "913644471714"
        judging: 34cd21296618
        reason: The example prints text blocks only.
    tools/call:
      stdio: { status: supported, hash: 057debfcc18c, judging: 4c8c3a11f438 }
    tools/pagination:
      stdio: { status: supported, hash: 73633215fabf, judging: d3d913003a0a }
