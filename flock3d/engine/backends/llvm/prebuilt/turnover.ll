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
  br i1 %35, label %362, label %39
36:
  %37 = phi i64 [ %40, %39 ], [ %60, %50 ]
  %38 = icmp eq i64 %34, %42
  br i1 %38, label %360, label %39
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
  %66 = phi i64 [ %63, %62 ], [ 0, %360 ]
  %67 = phi i64 [ %68, %62 ], [ 0, %360 ]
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
  br i1 %91, label %422, label %92
92:
  %93 = phi i64 [ %37, %364 ], [ 0, %89 ]
  %94 = getelementptr i8, ptr %30, i64 32
  %95 = load i64, ptr %94, align 8
  %96 = add nsw i64 %95, 1
  store i64 %96, ptr %94, align 8
  %97 = load i64, ptr %33, align 1
  %98 = icmp slt i64 %97, 1
  br i1 %98, label %366, label %99
99:
  %100 = phi i64 [ %111, %99 ], [ 0, %92 ]
  %101 = phi i64 [ %102, %99 ], [ 0, %92 ]
  %102 = add nuw nsw i64 %101, 1
  %103 = shl i64 %100, 2
  %104 = shl i64 %101, 4
  %105 = getelementptr i8, ptr %26, i64 %104
  %106 = getelementptr i8, ptr %105, i64 8
  %107 = load i64, ptr %106, align 8
  %108 = load i64, ptr %105, align 8
  %109 = sub nsw i64 %107, %108
  %110 = tail call i64 @llvm.smin.i64(i64 %109, i64 2)
  %111 = or i64 %110, %103
  %112 = icmp eq i64 %97, %102
  br i1 %112, label %366, label %99
113:
  %114 = load i64, ptr %373, align 8
  %115 = add nsw i64 %114, %390
  %116 = add nsw i64 %390, %370
  %117 = load i64, ptr %375, align 1
  %118 = getelementptr i32, ptr %25, i64 %395
  %119 = icmp slt i64 %117, 1
  br i1 %119, label %185, label %120
120:
  %121 = load i64, ptr %374, align 1
  %122 = getelementptr i32, ptr %25, i64 %121
  %123 = getelementptr i32, ptr %122, i64 %395
  %124 = load i32, ptr %123, align 4
  %125 = sext i32 %124 to i64
  %126 = shl nsw i64 %125, 4
  %127 = getelementptr i8, ptr %26, i64 %126
  %128 = getelementptr i8, ptr %127, i64 8
  br label %196
129:
  store i32 0, ptr %204, align 4
  %130 = load i64, ptr %128, align 8
  %131 = add nsw i64 %130, 1
  store i64 %131, ptr %128, align 8
  %132 = load i64, ptr %377, align 1
  %133 = icmp slt i64 %132, 1
  br i1 %133, label %207, label %134
134:
  %135 = phi i64 [ %136, %134 ], [ 0, %129 ]
  %136 = add nuw nsw i64 %135, 1
  %137 = load i64, ptr %378, align 1
  %138 = mul nsw i64 %137, %135
  %139 = getelementptr i32, ptr %25, i64 %138
  %140 = getelementptr i32, ptr %139, i64 %395
  %141 = load i32, ptr %140, align 4
  %142 = getelementptr i32, ptr %139, i64 %130
  store i32 %141, ptr %142, align 4
  %143 = icmp eq i64 %132, %136
  br i1 %143, label %207, label %134
144:
  %145 = getelementptr inbounds nuw i8, ptr %217, i64 8
  %146 = load i64, ptr %145, align 1
  %147 = getelementptr i32, ptr %118, i64 %146
  %148 = load i32, ptr %147, align 4
  %149 = getelementptr inbounds nuw i8, ptr %217, i64 16
  %150 = load i64, ptr %149, align 1
  %151 = getelementptr i32, ptr %209, i64 %150
  store i32 %148, ptr %151, align 4
  br label %152
152:
  %153 = icmp eq i64 %208, %213
  br i1 %153, label %154, label %211
154:
  %155 = load i64, ptr %381, align 1
  %156 = icmp slt i64 %155, 1
  br i1 %156, label %157, label %220
157:
  %158 = load i64, ptr %383, align 1
  %159 = getelementptr i32, ptr %118, i64 %158
  %160 = load i32, ptr %159, align 4
  %161 = load i64, ptr %384, align 1
  %162 = getelementptr i32, ptr %25, i64 %161
  %163 = getelementptr i32, ptr %162, i64 %130
  store i32 %160, ptr %163, align 4
  %164 = add nsw i64 %115, %197
  %165 = load i64, ptr %383, align 1
  %166 = trunc i64 %164 to i32
  %167 = getelementptr i32, ptr %25, i64 %165
  %168 = getelementptr i32, ptr %167, i64 %130
  store i32 %166, ptr %168, align 4
  %169 = add nsw i64 %116, %197
  %170 = load i64, ptr %385, align 1
  %171 = trunc i64 %169 to i32
  %172 = getelementptr i32, ptr %25, i64 %170
  %173 = getelementptr i32, ptr %172, i64 %130
  store i32 %171, ptr %173, align 4
  %174 = load i64, ptr %386, align 1
  %175 = getelementptr i32, ptr %25, i64 %174
  %176 = getelementptr i32, ptr %175, i64 %130
  %177 = load i32, ptr %176, align 4
  %178 = icmp eq i32 %177, -1
  br i1 %178, label %183, label %179
179:
  store i32 -1, ptr %176, align 4
  %180 = load i64, ptr %387, align 1
  %181 = getelementptr i32, ptr %25, i64 %180
  %182 = getelementptr i32, ptr %181, i64 %130
  store i32 3, ptr %182, align 4
  br label %183
183:
  %184 = add nsw i64 %197, 1
  br label %193
185:
  %186 = phi i64 [ 0, %113 ], [ %194, %193 ]
  %187 = load i64, ptr %24, align 1
  %188 = getelementptr i32, ptr %25, i64 %187
  %189 = getelementptr i32, ptr %188, i64 %395
  %190 = load i32, ptr %189, align 4
  %191 = and i32 %190, 1
  store i32 %191, ptr %189, align 4
  %192 = add nsw i64 %186, %390
  br label %229
193:
  %194 = phi i64 [ %184, %183 ], [ %197, %196 ]
  %195 = icmp eq i64 %199, %117
  br i1 %195, label %185, label %196
196:
  %197 = phi i64 [ 0, %120 ], [ %194, %193 ]
  %198 = phi i64 [ 0, %120 ], [ %199, %193 ]
  %199 = add nuw nsw i64 %198, 1
  %200 = load i64, ptr %376, align 1
  %201 = inttoptr i64 %200 to ptr
  %202 = getelementptr i64, ptr %201, i64 %198
  %203 = load i64, ptr %202, align 8
  %204 = getelementptr i32, ptr %118, i64 %203
  %205 = load i32, ptr %204, align 4
  %206 = icmp eq i32 %205, 0
  br i1 %206, label %193, label %129
207:
  %208 = load i64, ptr %379, align 1
  %209 = getelementptr i32, ptr %25, i64 %130
  %210 = icmp slt i64 %208, 1
  br i1 %210, label %154, label %211
211:
  %212 = phi i64 [ %213, %152 ], [ 0, %207 ]
  %213 = add nuw nsw i64 %212, 1
  %214 = mul i64 %212, 24
  %215 = load i64, ptr %380, align 1
  %216 = add i64 %215, %214
  %217 = inttoptr i64 %216 to ptr
  %218 = load i64, ptr %217, align 1
  %219 = icmp eq i64 %218, %198
  br i1 %219, label %144, label %152
220:
  %221 = phi i64 [ %222, %220 ], [ 0, %154 ]
  %222 = add nuw nsw i64 %221, 1
  %223 = load i64, ptr %382, align 1
  %224 = inttoptr i64 %223 to ptr
  %225 = getelementptr i64, ptr %224, i64 %221
  %226 = load i64, ptr %225, align 8
  %227 = getelementptr i32, ptr %209, i64 %226
  store i32 0, ptr %227, align 4
  %228 = icmp eq i64 %155, %222
  br i1 %228, label %157, label %220
229:
  %230 = phi i64 [ %192, %185 ], [ %390, %388 ]
  %231 = getelementptr i32, ptr %28, i64 %391
  %232 = load i32, ptr %231, align 4
  %233 = getelementptr i32, ptr %29, i64 %389
  store i32 %232, ptr %233, align 4
  %234 = load i64, ptr %385, align 1
  %235 = trunc i64 %389 to i32
  %236 = getelementptr i32, ptr %25, i64 %234
  %237 = getelementptr i32, ptr %236, i64 %395
  store i32 %235, ptr %237, align 4
  %238 = load i32, ptr %396, align 4
  %239 = icmp eq i32 %238, 0
  %240 = zext i1 %239 to i64
  %241 = add nuw nsw i64 %389, %240
  %242 = icmp eq i64 %392, %369
  br i1 %242, label %243, label %388
243:
  %244 = icmp slt i64 %230, 1
  br i1 %244, label %247, label %245
245:
  %246 = getelementptr i32, ptr %29, i64 %370
  br label %400
247:
  %248 = phi i64 [ 0, %366 ], [ %230, %243 ], [ %230, %400 ]
  %249 = getelementptr i8, ptr %30, i64 56
  %250 = load i64, ptr %249, align 8
  %251 = add nsw i64 %250, %248
  store i64 %251, ptr %249, align 8
  %252 = add nsw i64 %248, %370
  store i64 %252, ptr %368, align 8
  %253 = load i64, ptr %33, align 1
  %254 = icmp slt i64 %253, 1
  br i1 %254, label %333, label %255
255:
  %256 = getelementptr inbounds nuw i8, ptr %24, i64 56
  %257 = getelementptr inbounds nuw i8, ptr %24, i64 64
  br label %408
258:
  %259 = sub i64 %320, %413
  %260 = icmp slt i64 %259, 1
  br i1 %260, label %288, label %322
261:
  %262 = getelementptr i32, ptr %417, i64 %323
  %263 = load i32, ptr %262, align 4
  %264 = icmp eq i32 %263, 0
  br i1 %264, label %271, label %265
265:
  %266 = phi i64 [ %267, %265 ], [ %323, %261 ]
  %267 = add nsw i64 %266, 1
  %268 = getelementptr i32, ptr %417, i64 %267
  %269 = load i32, ptr %268, align 4
  %270 = icmp eq i32 %269, 0
  br i1 %270, label %271, label %265
271:
  %272 = phi i64 [ %323, %261 ], [ %267, %265 ]
  %273 = load i64, ptr %256, align 1
  %274 = icmp slt i64 %273, 1
  br i1 %274, label %331, label %275
275:
  %276 = phi i64 [ %277, %275 ], [ 0, %271 ]
  %277 = add nuw nsw i64 %276, 1
  %278 = load i64, ptr %257, align 1
  %279 = mul nsw i64 %278, %276
  %280 = getelementptr i32, ptr %25, i64 %279
  %281 = getelementptr i32, ptr %280, i64 %272
  %282 = load i32, ptr %281, align 4
  %283 = getelementptr i32, ptr %280, i64 %325
  store i32 %282, ptr %283, align 4
  %284 = icmp eq i64 %273, %277
  br i1 %284, label %331, label %275
285:
  %286 = phi i64 [ %332, %331 ], [ %323, %322 ]
  %287 = icmp samesign ugt i64 %324, 1
  br i1 %287, label %322, label %288
288:
  %289 = phi i64 [ %415, %408 ], [ %320, %258 ], [ %320, %285 ]
  %290 = load i64, ptr %256, align 1
  %291 = icmp slt i64 %290, 1
  br i1 %291, label %420, label %292
292:
  %293 = sub i64 %415, %289
  %294 = tail call i64 @llvm.smax.i64(i64 %293, i64 0)
  %295 = icmp slt i64 %293, 1
  br i1 %295, label %420, label %296
296:
  %297 = phi i64 [ %309, %308 ], [ 0, %292 ]
  br label %298
298:
  %299 = phi i64 [ %294, %296 ], [ %301, %298 ]
  %300 = phi i64 [ %289, %296 ], [ %302, %298 ]
  %301 = add nsw i64 %299, -1
  %302 = add i64 %300, 1
  %303 = load i64, ptr %257, align 1
  %304 = mul nsw i64 %303, %297
  %305 = getelementptr i32, ptr %25, i64 %304
  %306 = getelementptr i32, ptr %305, i64 %300
  store i32 0, ptr %306, align 4
  %307 = icmp sgt i64 %299, 1
  br i1 %307, label %298, label %308
308:
  %309 = add nuw nsw i64 %297, 1
  %310 = icmp eq i64 %309, %290
  br i1 %310, label %420, label %296
311:
  %312 = phi i64 [ %320, %311 ], [ %415, %408 ]
  %313 = phi i64 [ %315, %311 ], [ %418, %408 ]
  %314 = phi i64 [ %316, %311 ], [ %413, %408 ]
  %315 = add nsw i64 %313, -1
  %316 = add i64 %314, 1
  %317 = getelementptr i32, ptr %417, i64 %314
  %318 = load i32, ptr %317, align 4
  %319 = sext i32 %318 to i64
  %320 = sub nsw i64 %312, %319
  %321 = icmp samesign ugt i64 %313, 1
  br i1 %321, label %311, label %258
322:
  %323 = phi i64 [ %286, %285 ], [ %320, %258 ]
  %324 = phi i64 [ %326, %285 ], [ %259, %258 ]
  %325 = phi i64 [ %327, %285 ], [ %413, %258 ]
  %326 = add nsw i64 %324, -1
  %327 = add i64 %325, 1
  %328 = getelementptr i32, ptr %417, i64 %325
  %329 = load i32, ptr %328, align 4
  %330 = icmp eq i32 %329, 0
  br i1 %330, label %285, label %261
331:
  %332 = add nsw i64 %272, 1
  br label %285
333:
  %334 = getelementptr inbounds nuw i8, ptr %24, i64 136
  %335 = load i64, ptr %334, align 1
  %336 = icmp eq i64 %335, 0
  br i1 %336, label %337, label %422
337:
  %338 = load i64, ptr %33, align 1
  %339 = icmp slt i64 %338, 1
  br i1 %339, label %354, label %340
340:
  %341 = phi i64 [ %352, %340 ], [ 0, %337 ]
  %342 = phi i64 [ %343, %340 ], [ 0, %337 ]
  %343 = add nuw nsw i64 %342, 1
  %344 = shl i64 %341, 2
  %345 = shl i64 %342, 4
  %346 = getelementptr i8, ptr %26, i64 %345
  %347 = getelementptr i8, ptr %346, i64 8
  %348 = load i64, ptr %347, align 8
  %349 = load i64, ptr %346, align 8
  %350 = sub nsw i64 %348, %349
  %351 = tail call i64 @llvm.smin.i64(i64 %350, i64 2)
  %352 = or i64 %351, %344
  %353 = icmp eq i64 %338, %343
  br i1 %353, label %354, label %340
354:
  %355 = phi i64 [ 0, %337 ], [ %352, %340 ]
  %356 = icmp eq i64 %355, %367
  %357 = freeze i1 %356
  %358 = xor i1 %357, true
  %359 = zext i1 %358 to i64
  br label %422
360:
  %361 = icmp eq i64 %37, 0
  br i1 %361, label %65, label %364
362:
  %363 = getelementptr i8, ptr %30, i64 40
  store i64 0, ptr %363, align 8
  br label %422
364:
  %365 = getelementptr i8, ptr %30, i64 40
  store i64 %37, ptr %365, align 8
  br label %92
366:
  %367 = phi i64 [ 0, %92 ], [ %111, %99 ]
  %368 = getelementptr i8, ptr %30, i64 48
  %369 = load i64, ptr %368, align 8
  %370 = sub nsw i64 %369, %93
  %371 = icmp slt i64 %369, 1
  br i1 %371, label %247, label %372
372:
  %373 = getelementptr i8, ptr %30, i64 56
  %374 = getelementptr inbounds nuw i8, ptr %24, i64 24
  %375 = getelementptr inbounds nuw i8, ptr %24, i64 88
  %376 = getelementptr inbounds nuw i8, ptr %24, i64 80
  %377 = getelementptr inbounds nuw i8, ptr %24, i64 56
  %378 = getelementptr inbounds nuw i8, ptr %24, i64 64
  %379 = getelementptr inbounds nuw i8, ptr %24, i64 104
  %380 = getelementptr inbounds nuw i8, ptr %24, i64 96
  %381 = getelementptr inbounds nuw i8, ptr %24, i64 120
  %382 = getelementptr inbounds nuw i8, ptr %24, i64 112
  %383 = getelementptr inbounds nuw i8, ptr %24, i64 8
  %384 = getelementptr inbounds nuw i8, ptr %24, i64 32
  %385 = getelementptr inbounds nuw i8, ptr %24, i64 16
  %386 = getelementptr inbounds nuw i8, ptr %24, i64 48
  %387 = getelementptr inbounds nuw i8, ptr %24, i64 40
  br label %388
388:
  %389 = phi i64 [ 0, %372 ], [ %241, %229 ]
  %390 = phi i64 [ 0, %372 ], [ %230, %229 ]
  %391 = phi i64 [ 0, %372 ], [ %392, %229 ]
  %392 = add nuw nsw i64 %391, 1
  %393 = getelementptr i32, ptr %27, i64 %391
  %394 = load i32, ptr %393, align 4
  %395 = sext i32 %394 to i64
  %396 = getelementptr i32, ptr %32, i64 %395
  %397 = load i32, ptr %396, align 4
  %398 = and i32 %397, 2
  %399 = icmp eq i32 %398, 0
  br i1 %399, label %229, label %113
400:
  %401 = phi i64 [ 0, %245 ], [ %402, %400 ]
  %402 = add nuw nsw i64 %401, 1
  %403 = load i64, ptr %373, align 8
  %404 = add nsw i64 %403, %401
  %405 = trunc i64 %404 to i32
  %406 = getelementptr i32, ptr %246, i64 %401
  store i32 %405, ptr %406, align 4
  %407 = icmp eq i64 %402, %230
  br i1 %407, label %247, label %400
408:
  %409 = phi i64 [ 0, %255 ], [ %410, %420 ]
  %410 = add nuw nsw i64 %409, 1
  %411 = shl i64 %409, 4
  %412 = getelementptr i8, ptr %26, i64 %411
  %413 = load i64, ptr %412, align 8
  %414 = getelementptr i8, ptr %412, i64 8
  %415 = load i64, ptr %414, align 8
  %416 = load i64, ptr %24, align 1
  %417 = getelementptr i32, ptr %25, i64 %416
  %418 = sub i64 %415, %413
  %419 = icmp slt i64 %418, 1
  br i1 %419, label %288, label %311
420:
  store i64 %289, ptr %414, align 8
  %421 = icmp eq i64 %410, %253
  br i1 %421, label %333, label %408
422:
  %423 = phi i64 [ 0, %89 ], [ 1, %333 ], [ %359, %354 ], [ 0, %362 ]
  ret i64 %423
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
