"""A class `Solution` in C++ or Java, made a whole program as LeetCode makes it.

Its lines keep their numbers, for the compiler's messages.
"""

import re

# Each is named, since only GCC has <bits/stdc++.h>.
_HEADERS = (
    *("algorithm", "array", "climits", "cmath", "cstdint", "cstring", "deque", "functional"),
    *("iostream", "map", "numeric", "queue", "set", "stack", "string", "unordered_map"),
    *("unordered_set", "vector"),
)


def is_lone(code: str) -> bool:
    """Whether `code`, without its comments and strings, has the class and no `main`."""
    has_class = re.search(r"\b(?:class|struct)\s+Solution\b", code)
    return bool(has_class) and not re.search(r"\bmain\s*\(", code)


def in_cpp(text: str, method: str) -> str:
    includes = "".join(f"#include <{header}>\n" for header in _HEADERS)
    return f"""{includes}using namespace std;
#line 1
{text}
int main() {{
    int n;
    std::cin >> n;
    auto* out = std::cout.rdbuf(std::cerr.rdbuf());
    auto answer = (new Solution())->{method}(n);
    std::cout.rdbuf(out);
    std::cout << answer << '\\n';
}}
"""


def in_java(text: str, method: str) -> str:
    text = re.sub(r"(?m)^[ \t]*package [\w.]+;", "", text, count=1)
    return f"""import java.util.*; import java.util.function.*; import java.util.stream.*; {text}
class Main {{
    public static void main(String[] arguments) {{
        java.io.PrintStream out = System.out;
        System.setOut(System.err);
        out.println(new Solution().{method}(new Scanner(System.in).nextInt()));
    }}
}}
"""
