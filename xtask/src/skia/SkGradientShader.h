// The bindings are written for milestone 145. They include this header, which 146 no longer has,
// and need nothing from it. It now supplies the one overload that 146 dropped.
#pragma once

#include "include/core/SkPath.h"
#include "include/core/SkPathBuilder.h"
#include "include/core/SkPathUtils.h"

namespace skpathutils {

inline bool FillPathWithPaint(const SkPath& source, const SkPaint& paint, SkPath* filled,
                              const SkRect* cull, const SkMatrix& matrix) {
    SkPathBuilder builder;
    bool is_fill = FillPathWithPaint(source, paint, &builder, cull, matrix);
    *filled = builder.detach();
    return is_fill;
}

}  // namespace skpathutils
