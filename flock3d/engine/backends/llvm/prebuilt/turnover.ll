; Generated from kernels/turnover.py by `python -m kernels`. Do not edit.
define i64 @check_growth(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = add i64 %0, 16
  %10 = inttoptr i64 %9 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = add i64 %0, 24
  %13 = inttoptr i64 %12 to ptr
  %14 = load i64, ptr %13, align 8
  %15 = add i64 %0, 32
  %16 = inttoptr i64 %15 to ptr
  %17 = load i64, ptr %16, align 8
  %18 = inttoptr i64 %5 to ptr
  %19 = inttoptr i64 %8 to ptr
  %20 = inttoptr i64 %11 to ptr
  %21 = inttoptr i64 %14 to ptr
  %22 = inttoptr i64 %17 to ptr
  %23 = load i64, ptr %18, align 1
  %24 = getelementptr i32, ptr %19, i64 %23
  %25 = getelementptr inbounds nuw i8, ptr %18, i64 72
  %26 = load i64, ptr %25, align 1
  %27 = icmp slt i64 %26, 1
  br i1 %27, label %134, label %28
28:
  %29 = getelementptr inbounds nuw i8, ptr %18, i64 88
  %30 = load i64, ptr %29, align 1
  %31 = icmp slt i64 %30, 1
  br i1 %31, label %123, label %32
32:
  %33 = getelementptr inbounds nuw i8, ptr %18, i64 80
  %34 = load i64, ptr %33, align 1
  %35 = inttoptr i64 %34 to ptr
  br label %36
36:
  %37 = phi i64 [ 0, %32 ], [ %49, %48 ]
  %38 = phi i64 [ 0, %32 ], [ %39, %48 ]
  %39 = add nuw nsw i64 %38, 1
  %40 = shl i64 %38, 4
  %41 = getelementptr i8, ptr %20, i64 %40
  %42 = load i64, ptr %41, align 8
  %43 = getelementptr i8, ptr %41, i64 8
  %44 = load i64, ptr %43, align 8
  %45 = sub i64 %44, %42
  %46 = tail call i64 @llvm.smax.i64(i64 %45, i64 0)
  %47 = icmp slt i64 %45, 1
  br i1 %47, label %51, label %57
48:
  %49 = add nsw i64 %52, %37
  %50 = icmp eq i64 %26, %39
  br i1 %50, label %80, label %36
51:
  %52 = phi i64 [ 0, %36 ], [ %72, %74 ]
  %53 = add nsw i64 %52, %44
  %54 = getelementptr i64, ptr %21, i64 %38
  %55 = load i64, ptr %54, align 8
  %56 = icmp sgt i64 %53, %55
  br i1 %56, label %134, label %48
57:
  %58 = phi i64 [ %72, %74 ], [ 0, %36 ]
  %59 = phi i64 [ %75, %74 ], [ 0, %36 ]
  %60 = getelementptr i64, ptr %35, i64 %59
  %61 = load i64, ptr %60, align 8
  %62 = getelementptr i32, ptr %19, i64 %61
  br label %63
63:
  %64 = phi i64 [ %58, %57 ], [ %72, %63 ]
  %65 = phi i64 [ %46, %57 ], [ %67, %63 ]
  %66 = phi i64 [ %42, %57 ], [ %68, %63 ]
  %67 = add nsw i64 %65, -1
  %68 = add i64 %66, 1
  %69 = getelementptr i32, ptr %62, i64 %66
  %70 = load i32, ptr %69, align 4
  %71 = sext i32 %70 to i64
  %72 = add nsw i64 %64, %71
  %73 = icmp sgt i64 %65, 1
  br i1 %73, label %63, label %74
74:
  %75 = add nuw nsw i64 %59, 1
  %76 = icmp eq i64 %30, %75
  br i1 %76, label %51, label %57
77:
  %78 = add nuw nsw i64 %124, 1
  %79 = icmp eq i64 %26, %78
  br i1 %79, label %80, label %123
80:
  %81 = phi i64 [ 0, %77 ], [ %49, %48 ]
  %82 = getelementptr i8, ptr %22, i64 48
  %83 = load i64, ptr %82, align 8
  br label %87
84:
  %85 = phi i64 [ %88, %87 ], [ %108, %98 ]
  %86 = icmp eq i64 %26, %90
  br i1 %86, label %132, label %87
87:
  %88 = phi i64 [ %85, %84 ], [ 0, %80 ]
  %89 = phi i64 [ %90, %84 ], [ 0, %80 ]
  %90 = add nuw nsw i64 %89, 1
  %91 = shl i64 %89, 4
  %92 = getelementptr i8, ptr %20, i64 %91
  %93 = load i64, ptr %92, align 8
  %94 = getelementptr i8, ptr %92, i64 8
  %95 = load i64, ptr %94, align 8
  %96 = sub i64 %95, %93
  %97 = icmp slt i64 %96, 1
  br i1 %97, label %84, label %98
98:
  %99 = phi i64 [ %108, %98 ], [ %88, %87 ]
  %100 = phi i64 [ %102, %98 ], [ %96, %87 ]
  %101 = phi i64 [ %103, %98 ], [ %93, %87 ]
  %102 = add nsw i64 %100, -1
  %103 = add i64 %101, 1
  %104 = getelementptr i32, ptr %24, i64 %101
  %105 = load i32, ptr %104, align 4
  %106 = and i32 %105, 1
  %107 = zext nneg i32 %106 to i64
  %108 = add nsw i64 %99, %107
  %109 = icmp samesign ugt i64 %100, 1
  br i1 %109, label %98, label %84
110:
  %111 = add nsw i64 %83, %81
  %112 = sub i64 %111, %85
  %113 = getelementptr inbounds nuw i8, ptr %18, i64 128
  %114 = load i64, ptr %113, align 1
  %115 = icmp sgt i64 %112, %114
  br i1 %115, label %122, label %116
116:
  %117 = getelementptr i8, ptr %22, i64 56
  %118 = load i64, ptr %117, align 8
  %119 = add nsw i64 %118, %81
  %120 = freeze i64 %119
  %121 = icmp sgt i64 %120, 2147483647
  br i1 %121, label %122, label %134
122:
  br label %134
123:
  %124 = phi i64 [ %78, %77 ], [ 0, %28 ]
  %125 = shl i64 %124, 4
  %126 = getelementptr i8, ptr %20, i64 %125
  %127 = getelementptr i8, ptr %126, i64 8
  %128 = load i64, ptr %127, align 8
  %129 = getelementptr i64, ptr %21, i64 %124
  %130 = load i64, ptr %129, align 8
  %131 = icmp sgt i64 %128, %130
  br i1 %131, label %134, label %77
132:
  %133 = icmp eq i64 %81, 0
  br i1 %133, label %134, label %110
134:
  %135 = phi i64 [ 0, %132 ], [ 2, %122 ], [ 0, %116 ], [ 2, %123 ], [ 0, %3 ], [ 2, %51 ]
  ret i64 %135
}
define i64 @apply_turnover(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = add i64 %0, 16
  %10 = inttoptr i64 %9 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = add i64 %0, 24
  %13 = inttoptr i64 %12 to ptr
  %14 = load i64, ptr %13, align 8
  %15 = add i64 %0, 32
  %16 = inttoptr i64 %15 to ptr
  %17 = load i64, ptr %16, align 8
  %18 = add i64 %0, 40
  %19 = inttoptr i64 %18 to ptr
  %20 = load i64, ptr %19, align 8
  %21 = add i64 %0, 48
  %22 = inttoptr i64 %21 to ptr
  %23 = load i64, ptr %22, align 8
  %24 = inttoptr i64 %5 to ptr
  %25 = inttoptr i64 %8 to ptr
  %26 = inttoptr i64 %11 to ptr
  %27 = inttoptr i64 %14 to ptr
  %28 = inttoptr i64 %17 to ptr
  %29 = inttoptr i64 %20 to ptr
  %30 = inttoptr i64 %23 to ptr
  %31 = load i64, ptr %24, align 1
  %32 = getelementptr i32, ptr %25, i64 %31
  %33 = getelementptr inbounds nuw i8, ptr %24, i64 72
  %34 = load i64, ptr %33, align 1
  %35 = icmp slt i64 %34, 1
  br i1 %35, label %363, label %39
36:
  %37 = phi i64 [ %40, %39 ], [ %60, %50 ]
  %38 = icmp eq i64 %34, %42
  br i1 %38, label %361, label %39
39:
  %40 = phi i64 [ %37, %36 ], [ 0, %3 ]
  %41 = phi i64 [ %42, %36 ], [ 0, %3 ]
  %42 = add nuw nsw i64 %41, 1
  %43 = shl i64 %41, 4
  %44 = getelementptr i8, ptr %26, i64 %43
  %45 = load i64, ptr %44, align 8
  %46 = getelementptr i8, ptr %44, i64 8
  %47 = load i64, ptr %46, align 8
  %48 = sub i64 %47, %45
  %49 = icmp slt i64 %48, 1
  br i1 %49, label %36, label %50
50:
  %51 = phi i64 [ %60, %50 ], [ %40, %39 ]
  %52 = phi i64 [ %54, %50 ], [ %48, %39 ]
  %53 = phi i64 [ %55, %50 ], [ %45, %39 ]
  %54 = add nsw i64 %52, -1
  %55 = add i64 %53, 1
  %56 = getelementptr i32, ptr %32, i64 %53
  %57 = load i32, ptr %56, align 4
  %58 = and i32 %57, 1
  %59 = zext nneg i32 %58 to i64
  %60 = add nsw i64 %51, %59
  %61 = icmp samesign ugt i64 %52, 1
  br i1 %61, label %50, label %36
62:
  %63 = phi i64 [ %66, %65 ], [ %87, %76 ]
  %64 = icmp eq i64 %34, %68
  br i1 %64, label %89, label %65
65:
  %66 = phi i64 [ %63, %62 ], [ 0, %361 ]
  %67 = phi i64 [ %68, %62 ], [ 0, %361 ]
  %68 = add nuw nsw i64 %67, 1
  %69 = shl i64 %67, 4
  %70 = getelementptr i8, ptr %26, i64 %69
  %71 = load i64, ptr %70, align 8
  %72 = getelementptr i8, ptr %70, i64 8
  %73 = load i64, ptr %72, align 8
  %74 = sub i64 %73, %71
  %75 = icmp slt i64 %74, 1
  br i1 %75, label %62, label %76
76:
  %77 = phi i64 [ %87, %76 ], [ %66, %65 ]
  %78 = phi i64 [ %80, %76 ], [ %74, %65 ]
  %79 = phi i64 [ %81, %76 ], [ %71, %65 ]
  %80 = add nsw i64 %78, -1
  %81 = add i64 %79, 1
  %82 = getelementptr i32, ptr %32, i64 %79
  %83 = load i32, ptr %82, align 4
  %84 = lshr i32 %83, 1
  %85 = and i32 %84, 1
  %86 = zext nneg i32 %85 to i64
  %87 = add nsw i64 %77, %86
  %88 = icmp samesign ugt i64 %78, 1
  br i1 %88, label %76, label %62
89:
  %90 = getelementptr i8, ptr %30, i64 40
  store i64 %63, ptr %90, align 8
  %91 = icmp eq i64 %63, 0
  br i1 %91, label %423, label %92
92:
  %93 = phi i64 [ %37, %365 ], [ 0, %89 ]
  %94 = getelementptr i8, ptr %30, i64 32
  %95 = load i64, ptr %94, align 8
  %96 = add nsw i64 %95, 1
  store i64 %96, ptr %94, align 8
  %97 = getelementptr i8, ptr %30, i64 72
  store i64 2, ptr %97, align 8
  %98 = load i64, ptr %33, align 1
  %99 = icmp slt i64 %98, 1
  br i1 %99, label %367, label %100
100:
  %101 = phi i64 [ %112, %100 ], [ 0, %92 ]
  %102 = phi i64 [ %103, %100 ], [ 0, %92 ]
  %103 = add nuw nsw i64 %102, 1
  %104 = shl i64 %101, 2
  %105 = shl i64 %102, 4
  %106 = getelementptr i8, ptr %26, i64 %105
  %107 = getelementptr i8, ptr %106, i64 8
  %108 = load i64, ptr %107, align 8
  %109 = load i64, ptr %106, align 8
  %110 = sub nsw i64 %108, %109
  %111 = tail call i64 @llvm.smin.i64(i64 %110, i64 2)
  %112 = or i64 %111, %104
  %113 = icmp eq i64 %98, %103
  br i1 %113, label %367, label %100
114:
  %115 = load i64, ptr %374, align 8
  %116 = add nsw i64 %115, %391
  %117 = add nsw i64 %391, %371
  %118 = load i64, ptr %376, align 1
  %119 = getelementptr i32, ptr %25, i64 %396
  %120 = icmp slt i64 %118, 1
  br i1 %120, label %186, label %121
121:
  %122 = load i64, ptr %375, align 1
  %123 = getelementptr i32, ptr %25, i64 %122
  %124 = getelementptr i32, ptr %123, i64 %396
  %125 = load i32, ptr %124, align 4
  %126 = sext i32 %125 to i64
  %127 = shl nsw i64 %126, 4
  %128 = getelementptr i8, ptr %26, i64 %127
  %129 = getelementptr i8, ptr %128, i64 8
  br label %197
130:
  store i32 0, ptr %205, align 4
  %131 = load i64, ptr %129, align 8
  %132 = add nsw i64 %131, 1
  store i64 %132, ptr %129, align 8
  %133 = load i64, ptr %378, align 1
  %134 = icmp slt i64 %133, 1
  br i1 %134, label %208, label %135
135:
  %136 = phi i64 [ %137, %135 ], [ 0, %130 ]
  %137 = add nuw nsw i64 %136, 1
  %138 = load i64, ptr %379, align 1
  %139 = mul nsw i64 %138, %136
  %140 = getelementptr i32, ptr %25, i64 %139
  %141 = getelementptr i32, ptr %140, i64 %396
  %142 = load i32, ptr %141, align 4
  %143 = getelementptr i32, ptr %140, i64 %131
  store i32 %142, ptr %143, align 4
  %144 = icmp eq i64 %133, %137
  br i1 %144, label %208, label %135
145:
  %146 = getelementptr inbounds nuw i8, ptr %218, i64 8
  %147 = load i64, ptr %146, align 1
  %148 = getelementptr i32, ptr %119, i64 %147
  %149 = load i32, ptr %148, align 4
  %150 = getelementptr inbounds nuw i8, ptr %218, i64 16
  %151 = load i64, ptr %150, align 1
  %152 = getelementptr i32, ptr %210, i64 %151
  store i32 %149, ptr %152, align 4
  br label %153
153:
  %154 = icmp eq i64 %209, %214
  br i1 %154, label %155, label %212
155:
  %156 = load i64, ptr %382, align 1
  %157 = icmp slt i64 %156, 1
  br i1 %157, label %158, label %221
158:
  %159 = load i64, ptr %384, align 1
  %160 = getelementptr i32, ptr %119, i64 %159
  %161 = load i32, ptr %160, align 4
  %162 = load i64, ptr %385, align 1
  %163 = getelementptr i32, ptr %25, i64 %162
  %164 = getelementptr i32, ptr %163, i64 %131
  store i32 %161, ptr %164, align 4
  %165 = add nsw i64 %116, %198
  %166 = load i64, ptr %384, align 1
  %167 = trunc i64 %165 to i32
  %168 = getelementptr i32, ptr %25, i64 %166
  %169 = getelementptr i32, ptr %168, i64 %131
  store i32 %167, ptr %169, align 4
  %170 = add nsw i64 %117, %198
  %171 = load i64, ptr %386, align 1
  %172 = trunc i64 %170 to i32
  %173 = getelementptr i32, ptr %25, i64 %171
  %174 = getelementptr i32, ptr %173, i64 %131
  store i32 %172, ptr %174, align 4
  %175 = load i64, ptr %387, align 1
  %176 = getelementptr i32, ptr %25, i64 %175
  %177 = getelementptr i32, ptr %176, i64 %131
  %178 = load i32, ptr %177, align 4
  %179 = icmp eq i32 %178, -1
  br i1 %179, label %184, label %180
180:
  store i32 -1, ptr %177, align 4
  %181 = load i64, ptr %388, align 1
  %182 = getelementptr i32, ptr %25, i64 %181
  %183 = getelementptr i32, ptr %182, i64 %131
  store i32 3, ptr %183, align 4
  br label %184
184:
  %185 = add nsw i64 %198, 1
  br label %194
186:
  %187 = phi i64 [ 0, %114 ], [ %195, %194 ]
  %188 = load i64, ptr %24, align 1
  %189 = getelementptr i32, ptr %25, i64 %188
  %190 = getelementptr i32, ptr %189, i64 %396
  %191 = load i32, ptr %190, align 4
  %192 = and i32 %191, 1
  store i32 %192, ptr %190, align 4
  %193 = add nsw i64 %187, %391
  br label %230
194:
  %195 = phi i64 [ %185, %184 ], [ %198, %197 ]
  %196 = icmp eq i64 %200, %118
  br i1 %196, label %186, label %197
197:
  %198 = phi i64 [ 0, %121 ], [ %195, %194 ]
  %199 = phi i64 [ 0, %121 ], [ %200, %194 ]
  %200 = add nuw nsw i64 %199, 1
  %201 = load i64, ptr %377, align 1
  %202 = inttoptr i64 %201 to ptr
  %203 = getelementptr i64, ptr %202, i64 %199
  %204 = load i64, ptr %203, align 8
  %205 = getelementptr i32, ptr %119, i64 %204
  %206 = load i32, ptr %205, align 4
  %207 = icmp eq i32 %206, 0
  br i1 %207, label %194, label %130
208:
  %209 = load i64, ptr %380, align 1
  %210 = getelementptr i32, ptr %25, i64 %131
  %211 = icmp slt i64 %209, 1
  br i1 %211, label %155, label %212
212:
  %213 = phi i64 [ %214, %153 ], [ 0, %208 ]
  %214 = add nuw nsw i64 %213, 1
  %215 = mul i64 %213, 24
  %216 = load i64, ptr %381, align 1
  %217 = add i64 %216, %215
  %218 = inttoptr i64 %217 to ptr
  %219 = load i64, ptr %218, align 1
  %220 = icmp eq i64 %219, %199
  br i1 %220, label %145, label %153
221:
  %222 = phi i64 [ %223, %221 ], [ 0, %155 ]
  %223 = add nuw nsw i64 %222, 1
  %224 = load i64, ptr %383, align 1
  %225 = inttoptr i64 %224 to ptr
  %226 = getelementptr i64, ptr %225, i64 %222
  %227 = load i64, ptr %226, align 8
  %228 = getelementptr i32, ptr %210, i64 %227
  store i32 0, ptr %228, align 4
  %229 = icmp eq i64 %156, %223
  br i1 %229, label %158, label %221
230:
  %231 = phi i64 [ %193, %186 ], [ %391, %389 ]
  %232 = getelementptr i32, ptr %28, i64 %392
  %233 = load i32, ptr %232, align 4
  %234 = getelementptr i32, ptr %29, i64 %390
  store i32 %233, ptr %234, align 4
  %235 = load i64, ptr %386, align 1
  %236 = trunc i64 %390 to i32
  %237 = getelementptr i32, ptr %25, i64 %235
  %238 = getelementptr i32, ptr %237, i64 %396
  store i32 %236, ptr %238, align 4
  %239 = load i32, ptr %397, align 4
  %240 = icmp eq i32 %239, 0
  %241 = zext i1 %240 to i64
  %242 = add nuw nsw i64 %390, %241
  %243 = icmp eq i64 %393, %370
  br i1 %243, label %244, label %389
244:
  %245 = icmp slt i64 %231, 1
  br i1 %245, label %248, label %246
246:
  %247 = getelementptr i32, ptr %29, i64 %371
  br label %401
248:
  %249 = phi i64 [ 0, %367 ], [ %231, %244 ], [ %231, %401 ]
  %250 = getelementptr i8, ptr %30, i64 56
  %251 = load i64, ptr %250, align 8
  %252 = add nsw i64 %251, %249
  store i64 %252, ptr %250, align 8
  %253 = add nsw i64 %249, %371
  store i64 %253, ptr %369, align 8
  %254 = load i64, ptr %33, align 1
  %255 = icmp slt i64 %254, 1
  br i1 %255, label %334, label %256
256:
  %257 = getelementptr inbounds nuw i8, ptr %24, i64 56
  %258 = getelementptr inbounds nuw i8, ptr %24, i64 64
  br label %409
259:
  %260 = sub i64 %321, %414
  %261 = icmp slt i64 %260, 1
  br i1 %261, label %289, label %323
262:
  %263 = getelementptr i32, ptr %418, i64 %324
  %264 = load i32, ptr %263, align 4
  %265 = icmp eq i32 %264, 0
  br i1 %265, label %272, label %266
266:
  %267 = phi i64 [ %268, %266 ], [ %324, %262 ]
  %268 = add nsw i64 %267, 1
  %269 = getelementptr i32, ptr %418, i64 %268
  %270 = load i32, ptr %269, align 4
  %271 = icmp eq i32 %270, 0
  br i1 %271, label %272, label %266
272:
  %273 = phi i64 [ %324, %262 ], [ %268, %266 ]
  %274 = load i64, ptr %257, align 1
  %275 = icmp slt i64 %274, 1
  br i1 %275, label %332, label %276
276:
  %277 = phi i64 [ %278, %276 ], [ 0, %272 ]
  %278 = add nuw nsw i64 %277, 1
  %279 = load i64, ptr %258, align 1
  %280 = mul nsw i64 %279, %277
  %281 = getelementptr i32, ptr %25, i64 %280
  %282 = getelementptr i32, ptr %281, i64 %273
  %283 = load i32, ptr %282, align 4
  %284 = getelementptr i32, ptr %281, i64 %326
  store i32 %283, ptr %284, align 4
  %285 = icmp eq i64 %274, %278
  br i1 %285, label %332, label %276
286:
  %287 = phi i64 [ %333, %332 ], [ %324, %323 ]
  %288 = icmp samesign ugt i64 %325, 1
  br i1 %288, label %323, label %289
289:
  %290 = phi i64 [ %416, %409 ], [ %321, %259 ], [ %321, %286 ]
  %291 = load i64, ptr %257, align 1
  %292 = icmp slt i64 %291, 1
  br i1 %292, label %421, label %293
293:
  %294 = sub i64 %416, %290
  %295 = tail call i64 @llvm.smax.i64(i64 %294, i64 0)
  %296 = icmp slt i64 %294, 1
  br i1 %296, label %421, label %297
297:
  %298 = phi i64 [ %310, %309 ], [ 0, %293 ]
  br label %299
299:
  %300 = phi i64 [ %295, %297 ], [ %302, %299 ]
  %301 = phi i64 [ %290, %297 ], [ %303, %299 ]
  %302 = add nsw i64 %300, -1
  %303 = add i64 %301, 1
  %304 = load i64, ptr %258, align 1
  %305 = mul nsw i64 %304, %298
  %306 = getelementptr i32, ptr %25, i64 %305
  %307 = getelementptr i32, ptr %306, i64 %301
  store i32 0, ptr %307, align 4
  %308 = icmp sgt i64 %300, 1
  br i1 %308, label %299, label %309
309:
  %310 = add nuw nsw i64 %298, 1
  %311 = icmp eq i64 %310, %291
  br i1 %311, label %421, label %297
312:
  %313 = phi i64 [ %321, %312 ], [ %416, %409 ]
  %314 = phi i64 [ %316, %312 ], [ %419, %409 ]
  %315 = phi i64 [ %317, %312 ], [ %414, %409 ]
  %316 = add nsw i64 %314, -1
  %317 = add i64 %315, 1
  %318 = getelementptr i32, ptr %418, i64 %315
  %319 = load i32, ptr %318, align 4
  %320 = sext i32 %319 to i64
  %321 = sub nsw i64 %313, %320
  %322 = icmp samesign ugt i64 %314, 1
  br i1 %322, label %312, label %259
323:
  %324 = phi i64 [ %287, %286 ], [ %321, %259 ]
  %325 = phi i64 [ %327, %286 ], [ %260, %259 ]
  %326 = phi i64 [ %328, %286 ], [ %414, %259 ]
  %327 = add nsw i64 %325, -1
  %328 = add i64 %326, 1
  %329 = getelementptr i32, ptr %418, i64 %326
  %330 = load i32, ptr %329, align 4
  %331 = icmp eq i32 %330, 0
  br i1 %331, label %286, label %262
332:
  %333 = add nsw i64 %273, 1
  br label %286
334:
  %335 = getelementptr inbounds nuw i8, ptr %24, i64 136
  %336 = load i64, ptr %335, align 1
  %337 = icmp eq i64 %336, 0
  br i1 %337, label %338, label %423
338:
  %339 = load i64, ptr %33, align 1
  %340 = icmp slt i64 %339, 1
  br i1 %340, label %355, label %341
341:
  %342 = phi i64 [ %353, %341 ], [ 0, %338 ]
  %343 = phi i64 [ %344, %341 ], [ 0, %338 ]
  %344 = add nuw nsw i64 %343, 1
  %345 = shl i64 %342, 2
  %346 = shl i64 %343, 4
  %347 = getelementptr i8, ptr %26, i64 %346
  %348 = getelementptr i8, ptr %347, i64 8
  %349 = load i64, ptr %348, align 8
  %350 = load i64, ptr %347, align 8
  %351 = sub nsw i64 %349, %350
  %352 = tail call i64 @llvm.smin.i64(i64 %351, i64 2)
  %353 = or i64 %352, %345
  %354 = icmp eq i64 %339, %344
  br i1 %354, label %355, label %341
355:
  %356 = phi i64 [ 0, %338 ], [ %353, %341 ]
  %357 = icmp eq i64 %356, %368
  %358 = freeze i1 %357
  %359 = xor i1 %358, true
  %360 = zext i1 %359 to i64
  br label %423
361:
  %362 = icmp eq i64 %37, 0
  br i1 %362, label %65, label %365
363:
  %364 = getelementptr i8, ptr %30, i64 40
  store i64 0, ptr %364, align 8
  br label %423
365:
  %366 = getelementptr i8, ptr %30, i64 40
  store i64 %37, ptr %366, align 8
  br label %92
367:
  %368 = phi i64 [ 0, %92 ], [ %112, %100 ]
  %369 = getelementptr i8, ptr %30, i64 48
  %370 = load i64, ptr %369, align 8
  %371 = sub nsw i64 %370, %93
  %372 = icmp slt i64 %370, 1
  br i1 %372, label %248, label %373
373:
  %374 = getelementptr i8, ptr %30, i64 56
  %375 = getelementptr inbounds nuw i8, ptr %24, i64 24
  %376 = getelementptr inbounds nuw i8, ptr %24, i64 88
  %377 = getelementptr inbounds nuw i8, ptr %24, i64 80
  %378 = getelementptr inbounds nuw i8, ptr %24, i64 56
  %379 = getelementptr inbounds nuw i8, ptr %24, i64 64
  %380 = getelementptr inbounds nuw i8, ptr %24, i64 104
  %381 = getelementptr inbounds nuw i8, ptr %24, i64 96
  %382 = getelementptr inbounds nuw i8, ptr %24, i64 120
  %383 = getelementptr inbounds nuw i8, ptr %24, i64 112
  %384 = getelementptr inbounds nuw i8, ptr %24, i64 8
  %385 = getelementptr inbounds nuw i8, ptr %24, i64 32
  %386 = getelementptr inbounds nuw i8, ptr %24, i64 16
  %387 = getelementptr inbounds nuw i8, ptr %24, i64 48
  %388 = getelementptr inbounds nuw i8, ptr %24, i64 40
  br label %389
389:
  %390 = phi i64 [ 0, %373 ], [ %242, %230 ]
  %391 = phi i64 [ 0, %373 ], [ %231, %230 ]
  %392 = phi i64 [ 0, %373 ], [ %393, %230 ]
  %393 = add nuw nsw i64 %392, 1
  %394 = getelementptr i32, ptr %27, i64 %392
  %395 = load i32, ptr %394, align 4
  %396 = sext i32 %395 to i64
  %397 = getelementptr i32, ptr %32, i64 %396
  %398 = load i32, ptr %397, align 4
  %399 = and i32 %398, 2
  %400 = icmp eq i32 %399, 0
  br i1 %400, label %230, label %114
401:
  %402 = phi i64 [ 0, %246 ], [ %403, %401 ]
  %403 = add nuw nsw i64 %402, 1
  %404 = load i64, ptr %374, align 8
  %405 = add nsw i64 %404, %402
  %406 = trunc i64 %405 to i32
  %407 = getelementptr i32, ptr %247, i64 %402
  store i32 %406, ptr %407, align 4
  %408 = icmp eq i64 %403, %231
  br i1 %408, label %248, label %401
409:
  %410 = phi i64 [ 0, %256 ], [ %411, %421 ]
  %411 = add nuw nsw i64 %410, 1
  %412 = shl i64 %410, 4
  %413 = getelementptr i8, ptr %26, i64 %412
  %414 = load i64, ptr %413, align 8
  %415 = getelementptr i8, ptr %413, i64 8
  %416 = load i64, ptr %415, align 8
  %417 = load i64, ptr %24, align 1
  %418 = getelementptr i32, ptr %25, i64 %417
  %419 = sub i64 %416, %414
  %420 = icmp slt i64 %419, 1
  br i1 %420, label %289, label %312
421:
  store i64 %290, ptr %415, align 8
  %422 = icmp eq i64 %411, %254
  br i1 %422, label %334, label %409
423:
  %424 = phi i64 [ 0, %89 ], [ 1, %334 ], [ %360, %355 ], [ 0, %363 ]
  ret i64 %424
}
define i64 @list_kin(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = add i64 %0, 16
  %10 = inttoptr i64 %9 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = add i64 %0, 24
  %13 = inttoptr i64 %12 to ptr
  %14 = load i64, ptr %13, align 8
  %15 = add i64 %0, 32
  %16 = inttoptr i64 %15 to ptr
  %17 = load i64, ptr %16, align 8
  %18 = add i64 %0, 40
  %19 = inttoptr i64 %18 to ptr
  %20 = load i64, ptr %19, align 8
  %21 = add i64 %0, 48
  %22 = inttoptr i64 %21 to ptr
  %23 = load i64, ptr %22, align 8
  %24 = inttoptr i64 %8 to ptr
  %25 = inttoptr i64 %11 to ptr
  %26 = inttoptr i64 %14 to ptr
  %27 = inttoptr i64 %20 to ptr
  %28 = inttoptr i64 %23 to ptr
  %29 = icmp slt i64 %17, 1
  br i1 %29, label %30, label %40
30:
  store i32 0, ptr %27, align 4
  store i64 0, ptr %28, align 8
  br label %56
31:
  %32 = getelementptr i32, ptr %27, i64 %54
  store i32 0, ptr %32, align 4
  store i64 %54, ptr %28, align 8
  %33 = icmp eq i64 %54, 0
  br i1 %33, label %56, label %34
34:
  %35 = load i32, ptr %27, align 4
  %36 = sext i32 %35 to i64
  %37 = getelementptr i32, ptr %26, i64 %36
  %38 = load i32, ptr %37, align 4
  %39 = sext i32 %38 to i64
  br label %56
40:
  %41 = phi i64 [ %54, %40 ], [ 0, %3 ]
  %42 = phi i64 [ %43, %40 ], [ 0, %3 ]
  %43 = add nuw nsw i64 %42, 1
  %44 = trunc i64 %42 to i32
  %45 = getelementptr i32, ptr %27, i64 %41
  store i32 %44, ptr %45, align 4
  %46 = getelementptr i32, ptr %25, i64 %42
  %47 = load i32, ptr %46, align 4
  %48 = sext i32 %47 to i64
  %49 = getelementptr i32, ptr %24, i64 %48
  %50 = load i32, ptr %49, align 4
  %51 = zext nneg i32 %50 to i64
  %52 = lshr i64 %5, %51
  %53 = and i64 %52, 1
  %54 = add nuw nsw i64 %53, %41
  %55 = icmp eq i64 %17, %43
  br i1 %55, label %31, label %40
56:
  %57 = phi i64 [ %39, %34 ], [ -1, %31 ], [ -1, %30 ]
  %58 = getelementptr i8, ptr %28, i64 8
  store i64 %57, ptr %58, align 8
  ret i64 0
}
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
