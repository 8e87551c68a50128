; Generated from kernels/nearest_search.py by `python -m kernels`. Do not edit.
declare float @llvm.sqrt.f32(float)
declare <8 x float> @llvm.fabs.v8f32(<8 x float>)
declare <8 x float> @llvm.sqrt.v8f32(<8 x float>)
declare float @llvm.fabs.f32(float)
declare <8 x float> @llvm.rint.v8f32(<8 x float>)
define i64 @search(i64 %0, i64 %1) nounwind {
  %3 = inttoptr i64 %0 to ptr
  %4 = getelementptr i8, ptr %3, i64 384
  %5 = load <8 x i64>, ptr %3, align 4
  %6 = load <8 x i64>, ptr %4, align 4
  %7 = xor <8 x i64> %6, %5
  store volatile <8 x i64> %5, ptr %4, align 4
  br label %8
8:
  %9 = phi <8 x i64> [ %7, %2 ], [ %19, %8 ]
  %10 = phi i64 [ 5, %2 ], [ %12, %8 ]
  %11 = phi i64 [ 8, %2 ], [ %13, %8 ]
  %12 = add nsw i64 %10, -1
  %13 = add nuw nsw i64 %11, 8
  %14 = getelementptr i64, ptr %3, i64 %11
  %15 = load <8 x i64>, ptr %14, align 4
  %16 = getelementptr i64, ptr %4, i64 %11
  %17 = load <8 x i64>, ptr %16, align 4
  %18 = xor <8 x i64> %17, %15
  %19 = or <8 x i64> %18, %9
  store volatile <8 x i64> %15, ptr %16, align 4
  %20 = icmp samesign ugt i64 %10, 1
  br i1 %20, label %8, label %21
21:
  %22 = icmp ne <8 x i64> %19, zeroinitializer
  %23 = bitcast <8 x i1> %22 to i8
  %24 = icmp eq i8 %23, 0
  br i1 %24, label %25, label %28
25:
  %26 = getelementptr i8, ptr %3, i64 768
  %27 = load i32, ptr %26, align 4
  br label %959
28:
  %29 = getelementptr i8, ptr %3, i64 352
  %30 = load i64, ptr %29, align 8
  %31 = inttoptr i64 %30 to ptr
  %32 = getelementptr i8, ptr %31, i64 40
  %33 = load i64, ptr %32, align 8
  %34 = inttoptr i64 %33 to ptr
  %35 = load float, ptr %34, align 4
  %36 = getelementptr i8, ptr %34, i64 4
  %37 = load float, ptr %36, align 4
  %38 = getelementptr i8, ptr %34, i64 8
  %39 = load float, ptr %38, align 4
  %40 = fcmp ogt float %35, 0.000000e+00
  %41 = load <8 x float>, ptr %3, align 8
  %42 = getelementptr i8, ptr %3, i64 32
  %43 = load <8 x float>, ptr %42, align 8
  %44 = getelementptr i8, ptr %3, i64 64
  %45 = load <8 x float>, ptr %44, align 8
  %46 = getelementptr i8, ptr %3, i64 128
  %47 = load <8 x float>, ptr %46, align 8
  %48 = getelementptr i8, ptr %3, i64 160
  %49 = load <8 x float>, ptr %48, align 8
  %50 = getelementptr i8, ptr %3, i64 192
  %51 = load <8 x float>, ptr %50, align 8
  %52 = getelementptr i8, ptr %3, i64 96
  %53 = load <8 x float>, ptr %52, align 8
  %54 = getelementptr i8, ptr %3, i64 224
  %55 = load float, ptr %54, align 8
  %56 = getelementptr i8, ptr %3, i64 256
  %57 = load i32, ptr %56, align 8
  %58 = getelementptr i8, ptr %3, i64 288
  %59 = load i32, ptr %58, align 8
  %60 = getelementptr i8, ptr %3, i64 360
  %61 = load i32, ptr %60, align 8
  %62 = load i64, ptr %31, align 8
  %63 = getelementptr i8, ptr %31, i64 8
  %64 = load i64, ptr %63, align 8
  %65 = getelementptr i8, ptr %31, i64 16
  %66 = load i64, ptr %65, align 8
  %67 = getelementptr i8, ptr %31, i64 24
  %68 = load i64, ptr %67, align 8
  %69 = getelementptr i8, ptr %31, i64 48
  %70 = load i64, ptr %69, align 8
  %71 = getelementptr i8, ptr %31, i64 56
  %72 = load i64, ptr %71, align 8
  br i1 %40, label %454, label %883
73:
  %74 = fcmp ogt <8 x float> %53, zeroinitializer
  %75 = select <8 x i1> %74, <8 x float> %53, <8 x float> zeroinitializer
  %76 = add nsw i64 %0, 2848
  %77 = inttoptr i64 %76 to ptr
  %78 = fmul <8 x float> %75, %75
  %79 = tail call i64 @llvm.smax.i64(i64 %463, i64 0)
  %80 = bitcast <8 x float> %78 to <8 x i32>
  %81 = zext nneg <8 x i32> %80 to <8 x i64>
  %82 = shl nuw nsw <8 x i64> %81, splat (i64 32)
  br label %465
83:
  %84 = inttoptr i64 %62 to ptr
  %85 = inttoptr i64 %64 to ptr
  %86 = inttoptr i64 %66 to ptr
  %87 = inttoptr i64 %68 to ptr
  %88 = getelementptr i8, ptr %31, i64 64
  %89 = load i64, ptr %88, align 8
  %90 = icmp slt i64 %89, 1
  br i1 %90, label %401, label %91
91:
  %92 = getelementptr i8, ptr %31, i64 32
  %93 = sext i32 %61 to i64
  %94 = getelementptr i8, ptr %3, i64 6944
  %95 = sext i32 %57 to i64
  %96 = shl nsw i64 %72, 1
  %97 = insertelement <8 x float> poison, float %35, i64 0
  %98 = shufflevector <8 x float> %97, <8 x float> poison, <8 x i32> zeroinitializer
  %99 = insertelement <8 x float> poison, float %37, i64 0
  %100 = shufflevector <8 x float> %99, <8 x float> poison, <8 x i32> zeroinitializer
  %101 = insertelement <8 x float> poison, float %39, i64 0
  %102 = shufflevector <8 x float> %101, <8 x float> poison, <8 x i32> zeroinitializer
  %103 = mul i64 %72, 12
  %104 = fcmp ole float %55, 1.000000e+00
  %105 = fmul float %55, %55
  %106 = fsub float 1.000000e+00, %105
  %107 = tail call float @llvm.sqrt.f32(float %106)
  %108 = insertelement <8 x float> poison, float %107, i64 0
  %109 = shufflevector <8 x float> %108, <8 x float> poison, <8 x i32> zeroinitializer
  %110 = insertelement <8 x float> poison, float %55, i64 0
  %111 = shufflevector <8 x float> %110, <8 x float> poison, <8 x i32> zeroinitializer
  %112 = fmul float %35, 5.000000e-01
  %113 = insertelement <8 x float> poison, float %112, i64 0
  %114 = shufflevector <8 x float> %113, <8 x float> poison, <8 x i32> zeroinitializer
  %115 = fmul float %37, 5.000000e-01
  %116 = insertelement <8 x float> poison, float %115, i64 0
  %117 = shufflevector <8 x float> %116, <8 x float> poison, <8 x i32> zeroinitializer
  %118 = fmul float %39, 5.000000e-01
  %119 = insertelement <8 x float> poison, float %118, i64 0
  %120 = shufflevector <8 x float> %119, <8 x float> poison, <8 x i32> zeroinitializer
  %121 = shl i64 %70, 3
  %122 = sext i32 %59 to i64
  %123 = fcmp ugt float %55, 1.000000e+00
  %124 = fneg float %55
  %125 = tail call float @llvm.fabs.f32(float %55)
  %126 = fmul float %125, %124
  %127 = insertelement <8 x float> poison, float %126, i64 0
  %128 = shufflevector <8 x float> %127, <8 x float> poison, <8 x i32> zeroinitializer
  %129 = shl nuw nsw i64 %463, 6
  %130 = getelementptr i8, ptr %77, i64 %129
  %131 = getelementptr i8, ptr %130, i64 -64
  br label %132
132:
  %133 = phi <8 x float> [ %78, %91 ], [ %399, %398 ]
  %134 = phi i64 [ 0, %91 ], [ %135, %398 ]
  %135 = add nuw nsw i64 %134, 1
  %136 = load i64, ptr %92, align 8
  %137 = shl i64 %134, 5
  %138 = getelementptr i8, ptr %31, i64 %137
  %139 = getelementptr i8, ptr %138, i64 88
  %140 = load i64, ptr %139, align 8
  %141 = shl nsw i64 %140, 2
  %142 = add nsw i64 %141, %136
  %143 = inttoptr i64 %142 to ptr
  %144 = getelementptr i8, ptr %138, i64 72
  %145 = load i64, ptr %144, align 8
  %146 = getelementptr i8, ptr %138, i64 80
  %147 = load i64, ptr %146, align 8
  %148 = getelementptr i8, ptr %138, i64 96
  %149 = load i64, ptr %148, align 8
  %150 = icmp sle i64 %145, %93
  %151 = icmp sgt i64 %147, %93
  %152 = select i1 %150, i1 %151, i1 false
  br i1 %152, label %153, label %161
153:
  %154 = sub nsw i64 %93, %145
  %155 = lshr i64 %154, 3
  %156 = and i64 %154, -9223372036854775801
  %157 = icmp ugt i64 %156, -9223372036854775808
  %158 = sext i1 %157 to i64
  %159 = add i64 %149, %155
  %160 = add i64 %159, %158
  br label %161
161:
  %162 = phi i64 [ %160, %153 ], [ 1, %132 ]
  %163 = trunc i64 %162 to i32
  store i32 %163, ptr %94, align 4
  %164 = shl nuw i64 1, %134
  %165 = and i64 %164, %95
  %166 = icmp eq i64 %165, 0
  br i1 %166, label %398, label %167
167:
  %168 = getelementptr i8, ptr %143, i64 %103
  %169 = ashr i64 %149, 3
  br label %170
170:
  %171 = phi <8 x float> [ %133, %167 ], [ %394, %390 ]
  %172 = phi i64 [ %162, %167 ], [ %188, %390 ]
  %173 = phi i64 [ 1, %167 ], [ %189, %390 ]
  br label %174
174:
  %175 = phi i64 [ %188, %449 ], [ %172, %170 ]
  %176 = phi i64 [ %450, %449 ], [ %173, %170 ]
  %177 = icmp eq i64 %176, 0
  br i1 %177, label %184, label %178
178:
  %179 = add nsw i64 %176, -1
  %180 = getelementptr i32, ptr %3, i64 %176
  %181 = getelementptr i8, ptr %180, i64 6940
  %182 = load i32, ptr %181, align 4
  %183 = sext i32 %182 to i64
  br label %187
184:
  %185 = xor i64 %175, 1
  %186 = ashr i64 %175, 1
  br label %187
187:
  %188 = phi i64 [ %175, %178 ], [ %186, %184 ]
  %189 = phi i64 [ %179, %178 ], [ 0, %184 ]
  %190 = phi i64 [ %183, %178 ], [ %185, %184 ]
  %191 = getelementptr float, ptr %143, i64 %190
  %192 = getelementptr float, ptr %191, i64 %96
  %193 = load float, ptr %192, align 4
  %194 = insertelement <8 x float> poison, float %193, i64 0
  %195 = shufflevector <8 x float> %194, <8 x float> poison, <8 x i32> zeroinitializer
  %196 = fsub <8 x float> %195, %45
  %197 = getelementptr float, ptr %191, i64 %72
  %198 = load float, ptr %197, align 4
  %199 = insertelement <8 x float> poison, float %198, i64 0
  %200 = shufflevector <8 x float> %199, <8 x float> poison, <8 x i32> zeroinitializer
  %201 = fsub <8 x float> %200, %43
  %202 = load float, ptr %191, align 4
  %203 = insertelement <8 x float> poison, float %202, i64 0
  %204 = shufflevector <8 x float> %203, <8 x float> poison, <8 x i32> zeroinitializer
  %205 = fsub <8 x float> %204, %41
  %206 = fdiv <8 x float> %205, %98
  %207 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %206)
  %208 = fmul <8 x float> %98, %207
  %209 = fsub <8 x float> %205, %208
  %210 = fdiv <8 x float> %201, %100
  %211 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %210)
  %212 = fmul <8 x float> %100, %211
  %213 = fsub <8 x float> %201, %212
  %214 = fdiv <8 x float> %196, %102
  %215 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %214)
  %216 = fmul <8 x float> %102, %215
  %217 = fsub <8 x float> %196, %216
  %218 = getelementptr float, ptr %168, i64 %190
  %219 = load float, ptr %218, align 4
  %220 = getelementptr float, ptr %218, i64 %72
  %221 = load float, ptr %220, align 4
  %222 = getelementptr float, ptr %218, i64 %96
  %223 = load float, ptr %222, align 4
  %224 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %209)
  %225 = insertelement <8 x float> poison, float %219, i64 0
  %226 = shufflevector <8 x float> %225, <8 x float> poison, <8 x i32> zeroinitializer
  %227 = fsub <8 x float> %224, %226
  %228 = fcmp ogt <8 x float> %227, zeroinitializer
  %229 = select <8 x i1> %228, <8 x float> %227, <8 x float> zeroinitializer
  %230 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %213)
  %231 = insertelement <8 x float> poison, float %221, i64 0
  %232 = shufflevector <8 x float> %231, <8 x float> poison, <8 x i32> zeroinitializer
  %233 = fsub <8 x float> %230, %232
  %234 = fcmp ogt <8 x float> %233, zeroinitializer
  %235 = select <8 x i1> %234, <8 x float> %233, <8 x float> zeroinitializer
  %236 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %217)
  %237 = insertelement <8 x float> poison, float %223, i64 0
  %238 = shufflevector <8 x float> %237, <8 x float> poison, <8 x i32> zeroinitializer
  %239 = fsub <8 x float> %236, %238
  %240 = fcmp ogt <8 x float> %239, zeroinitializer
  %241 = select <8 x i1> %240, <8 x float> %239, <8 x float> zeroinitializer
  %242 = fmul <8 x float> %229, %229
  %243 = fmul <8 x float> %235, %235
  %244 = fadd <8 x float> %243, %242
  %245 = fmul <8 x float> %241, %241
  %246 = fadd <8 x float> %245, %244
  %247 = fcmp ole <8 x float> %246, %171
  %248 = fcmp olt <8 x float> %246, %78
  %249 = and <8 x i1> %247, %248
  %250 = bitcast <8 x i1> %249 to i8
  %251 = icmp eq i8 %250, 0
  br i1 %251, label %449, label %252
252:
  %253 = icmp slt i64 %190, %169
  %254 = select i1 %104, i1 %253, i1 false
  br i1 %254, label %255, label %300
255:
  %256 = fmul <8 x float> %47, %209
  %257 = fmul <8 x float> %49, %213
  %258 = fadd <8 x float> %257, %256
  %259 = fmul <8 x float> %51, %217
  %260 = fadd <8 x float> %259, %258
  %261 = fmul <8 x float> %109, %260
  %262 = fsub <8 x float> zeroinitializer, %261
  %263 = fmul <8 x float> %209, %209
  %264 = fmul <8 x float> %213, %213
  %265 = fadd <8 x float> %264, %263
  %266 = fmul <8 x float> %217, %217
  %267 = fadd <8 x float> %266, %265
  %268 = fmul <8 x float> %260, %260
  %269 = fsub <8 x float> %267, %268
  %270 = fcmp ogt <8 x float> %269, zeroinitializer
  %271 = select <8 x i1> %270, <8 x float> %269, <8 x float> zeroinitializer
  %272 = tail call <8 x float> @llvm.sqrt.v8f32(<8 x float> %271)
  %273 = fmul <8 x float> %111, %272
  %274 = fsub <8 x float> %262, %273
  %275 = fmul float %219, %219
  %276 = fmul float %221, %221
  %277 = fadd float %275, %276
  %278 = fmul float %223, %223
  %279 = fadd float %277, %278
  %280 = tail call float @llvm.sqrt.f32(float %279)
  %281 = insertelement <8 x float> poison, float %280, i64 0
  %282 = shufflevector <8 x float> %281, <8 x float> poison, <8 x i32> zeroinitializer
  %283 = fadd <8 x float> %230, %224
  %284 = fadd <8 x float> %236, %283
  %285 = fmul <8 x float> %284, splat (float 0x3F60624DE0000000)
  %286 = fadd <8 x float> %282, %285
  %287 = fcmp ole <8 x float> %274, %286
  %288 = fadd <8 x float> %226, %224
  %289 = fcmp oge <8 x float> %288, %114
  %290 = fadd <8 x float> %232, %230
  %291 = fcmp oge <8 x float> %290, %117
  %292 = or <8 x i1> %291, %289
  %293 = fadd <8 x float> %238, %236
  %294 = fcmp oge <8 x float> %293, %120
  %295 = or <8 x i1> %294, %292
  %296 = or <8 x i1> %295, %287
  %297 = and <8 x i1> %249, %296
  %298 = bitcast <8 x i1> %297 to i8
  %299 = icmp eq i8 %298, 0
  br i1 %299, label %449, label %300
300:
  %301 = phi i8 [ %298, %255 ], [ %250, %252 ]
  %302 = icmp slt i64 %190, %149
  br i1 %302, label %303, label %347
303:
  %304 = zext i8 %301 to i64
  %305 = shl nsw i64 %190, 1
  %306 = getelementptr float, ptr %143, i64 %305
  %307 = load float, ptr %306, align 4
  %308 = getelementptr float, ptr %306, i64 %72
  %309 = load float, ptr %308, align 4
  %310 = getelementptr float, ptr %306, i64 %96
  %311 = load float, ptr %310, align 4
  %312 = getelementptr i8, ptr %306, i64 4
  %313 = load float, ptr %312, align 4
  %314 = getelementptr float, ptr %312, i64 %72
  %315 = load float, ptr %314, align 4
  %316 = getelementptr float, ptr %312, i64 %96
  %317 = load float, ptr %316, align 4
  %318 = fsub float %313, %307
  %319 = fsub float %315, %309
  %320 = fsub float %317, %311
  %321 = sub nsw i64 0, %304
  %322 = insertelement <8 x float> poison, float %318, i64 0
  %323 = shufflevector <8 x float> %322, <8 x float> poison, <8 x i32> zeroinitializer
  %324 = fmul <8 x float> %209, %323
  %325 = insertelement <8 x float> poison, float %319, i64 0
  %326 = shufflevector <8 x float> %325, <8 x float> poison, <8 x i32> zeroinitializer
  %327 = fmul <8 x float> %213, %326
  %328 = fadd <8 x float> %324, %327
  %329 = insertelement <8 x float> poison, float %320, i64 0
  %330 = shufflevector <8 x float> %329, <8 x float> poison, <8 x i32> zeroinitializer
  %331 = fmul <8 x float> %217, %330
  %332 = fadd <8 x float> %328, %331
  %333 = fcmp olt <8 x float> %332, zeroinitializer
  %334 = bitcast <8 x i1> %333 to i8
  %335 = zext i8 %334 to i64
  %336 = and i64 %321, %335
  %337 = and i64 %336, %304
  %338 = icmp ne i64 %337, 0
  %339 = zext i1 %338 to i64
  %340 = or disjoint i64 %305, %339
  %341 = trunc i64 %340 to i32
  %342 = xor i32 %341, 1
  %343 = getelementptr i32, ptr %3, i64 %189
  %344 = getelementptr i8, ptr %343, i64 6944
  store i32 %342, ptr %344, align 4
  %345 = getelementptr i8, ptr %343, i64 6948
  store i32 %341, ptr %345, align 4
  %346 = add nsw i64 %189, 2
  br label %449
347:
  %348 = sub nsw i64 %190, %149
  %349 = shl nsw i64 %348, 3
  %350 = add nsw i64 %349, %145
  %351 = icmp eq i64 %350, %93
  %352 = zext i1 %351 to i64
  %353 = add nsw i64 %350, 8
  %354 = tail call i64 @llvm.smin.i64(i64 %147, i64 %353)
  %355 = sub i64 %354, %350
  %356 = icmp slt i64 %355, 1
  br i1 %356, label %390, label %473
357:
  %358 = fmul <8 x float> %47, %496
  %359 = fmul <8 x float> %49, %500
  %360 = fadd <8 x float> %359, %358
  %361 = fmul <8 x float> %51, %504
  %362 = fadd <8 x float> %361, %360
  %363 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %362)
  %364 = fmul <8 x float> %362, %363
  %365 = fmul <8 x float> %128, %509
  %366 = fcmp oge <8 x float> %364, %365
  %367 = bitcast <8 x i1> %366 to i8
  %368 = zext i8 %367 to i64
  %369 = and i64 %523, %368
  br label %370
370:
  %371 = phi i64 [ %369, %357 ], [ %523, %473 ]
  %372 = icmp eq i64 %371, 0
  br i1 %372, label %388, label %373
373:
  %374 = getelementptr i32, ptr %86, i64 %475
  %375 = load i32, ptr %374, align 4
  %376 = sext i32 %375 to i64
  %377 = add nsw i64 %376, 1
  %378 = insertelement <8 x i64> poison, i64 %377, i64 0
  %379 = shufflevector <8 x i64> %378, <8 x i64> poison, <8 x i32> zeroinitializer
  %380 = trunc nuw i64 %371 to i8
  %381 = bitcast i8 %380 to <8 x i1>
  %382 = bitcast <8 x float> %509 to <8 x i32>
  %383 = zext <8 x i32> %382 to <8 x i64>
  %384 = shl nuw <8 x i64> %383, splat (i64 32)
  %385 = select <8 x i1> %381, <8 x i64> %384, <8 x i64> splat (i64 9187343239835811840)
  %386 = or <8 x i64> %379, %385
  %387 = bitcast <8 x i64> %386 to <8 x double>
  br label %524
388:
  %389 = icmp samesign ugt i64 %474, 1
  br i1 %389, label %473, label %390
390:
  %391 = load <8 x i64>, ptr %131, align 4
  %392 = lshr <8 x i64> %391, splat (i64 32)
  %393 = trunc nuw <8 x i64> %392 to <8 x i32>
  %394 = bitcast <8 x i32> %393 to <8 x float>
  %395 = icmp ne i64 %189, 0
  %396 = icmp sgt i64 %188, 1
  %397 = select i1 %395, i1 true, i1 %396
  br i1 %397, label %170, label %398
398:
  %399 = phi <8 x float> [ %133, %161 ], [ %171, %449 ], [ %394, %390 ]
  %400 = icmp eq i64 %135, %89
  br i1 %400, label %401, label %132
401:
  %402 = bitcast <8 x i1> %74 to i8
  %403 = zext i8 %402 to i64
  br label %404
404:
  %405 = phi i64 [ %447, %446 ], [ 0, %401 ]
  %406 = getelementptr i32, ptr %3, i64 %405
  %407 = getelementptr i8, ptr %406, i64 320
  %408 = load i32, ptr %407, align 4
  %409 = lshr i64 %403, %405
  %410 = sext i32 %408 to i64
  %411 = freeze i64 %409
  %412 = trunc i64 %411 to i1
  %413 = getelementptr i64, ptr %77, i64 %405
  br i1 %412, label %424, label %414
414:
  %415 = phi i64 [ %417, %414 ], [ %79, %404 ]
  %416 = phi i64 [ %418, %414 ], [ 0, %404 ]
  %417 = add nsw i64 %415, -1
  %418 = add nuw nsw i64 %416, 1
  %419 = shl i64 %416, 5
  %420 = getelementptr i8, ptr %3, i64 %419
  %421 = getelementptr i8, ptr %420, i64 800
  %422 = getelementptr i32, ptr %421, i64 %405
  store i32 -1, ptr %422, align 4
  %423 = icmp sgt i64 %415, 1
  br i1 %423, label %414, label %446
424:
  %425 = phi i64 [ %427, %440 ], [ %79, %404 ]
  %426 = phi i64 [ %428, %440 ], [ 0, %404 ]
  %427 = add nsw i64 %425, -1
  %428 = add nuw nsw i64 %426, 1
  %429 = shl nsw i64 %426, 3
  %430 = getelementptr i64, ptr %413, i64 %429
  %431 = load i64, ptr %430, align 8
  %432 = and i64 %431, 4294967295
  %433 = icmp ne i64 %432, 0
  %434 = icmp slt i64 %426, %410
  %435 = and i1 %434, %433
  br i1 %435, label %436, label %440
436:
  %437 = getelementptr i32, ptr %87, i64 %432
  %438 = getelementptr i8, ptr %437, i64 -4
  %439 = load i32, ptr %438, align 4
  br label %440
440:
  %441 = phi i32 [ %439, %436 ], [ -1, %424 ]
  %442 = getelementptr i32, ptr %3, i64 %429
  %443 = getelementptr i8, ptr %442, i64 800
  %444 = getelementptr i32, ptr %443, i64 %405
  store i32 %441, ptr %444, align 4
  %445 = icmp sgt i64 %425, 1
  br i1 %445, label %424, label %446
446:
  %447 = add nuw nsw i64 %405, 1
  %448 = icmp eq i64 %447, 8
  br i1 %448, label %955, label %404
449:
  %450 = phi i64 [ %346, %303 ], [ %189, %255 ], [ %189, %187 ]
  %451 = icmp ne i64 %450, 0
  %452 = icmp sgt i64 %188, 1
  %453 = select i1 %451, i1 true, i1 %452
  br i1 %453, label %174, label %398
454:
  %455 = phi i64 [ %463, %454 ], [ 1, %28 ]
  %456 = phi i64 [ %457, %454 ], [ 0, %28 ]
  %457 = add nuw nsw i64 %456, 1
  %458 = getelementptr i32, ptr %3, i64 %456
  %459 = getelementptr i8, ptr %458, i64 320
  %460 = load i32, ptr %459, align 4
  %461 = tail call i32 @llvm.smin.i32(i32 %460, i32 64)
  %462 = sext i32 %461 to i64
  %463 = tail call i64 @llvm.smax.i64(i64 %455, i64 %462)
  %464 = icmp eq i64 %457, 8
  br i1 %464, label %73, label %454
465:
  %466 = phi i64 [ %79, %73 ], [ %468, %465 ]
  %467 = phi i64 [ 0, %73 ], [ %469, %465 ]
  %468 = add nsw i64 %466, -1
  %469 = add nuw nsw i64 %467, 1
  %470 = shl i64 %467, 6
  %471 = getelementptr i8, ptr %77, i64 %470
  store volatile <8 x i64> %82, ptr %471, align 4
  %472 = icmp samesign ugt i64 %466, 1
  br i1 %472, label %465, label %83
473:
  %474 = phi i64 [ %476, %388 ], [ %355, %347 ]
  %475 = phi i64 [ %477, %388 ], [ %350, %347 ]
  %476 = add nsw i64 %474, -1
  %477 = add i64 %475, 1
  %478 = getelementptr float, ptr %84, i64 %475
  %479 = getelementptr i8, ptr %478, i64 %121
  %480 = load float, ptr %479, align 4
  %481 = insertelement <8 x float> poison, float %480, i64 0
  %482 = shufflevector <8 x float> %481, <8 x float> poison, <8 x i32> zeroinitializer
  %483 = fsub <8 x float> %482, %45
  %484 = getelementptr float, ptr %478, i64 %70
  %485 = load float, ptr %484, align 4
  %486 = insertelement <8 x float> poison, float %485, i64 0
  %487 = shufflevector <8 x float> %486, <8 x float> poison, <8 x i32> zeroinitializer
  %488 = fsub <8 x float> %487, %43
  %489 = load float, ptr %478, align 4
  %490 = insertelement <8 x float> poison, float %489, i64 0
  %491 = shufflevector <8 x float> %490, <8 x float> poison, <8 x i32> zeroinitializer
  %492 = fsub <8 x float> %491, %41
  %493 = fdiv <8 x float> %492, %98
  %494 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %493)
  %495 = fmul <8 x float> %98, %494
  %496 = fsub <8 x float> %492, %495
  %497 = fdiv <8 x float> %488, %100
  %498 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %497)
  %499 = fmul <8 x float> %100, %498
  %500 = fsub <8 x float> %488, %499
  %501 = fdiv <8 x float> %483, %102
  %502 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %501)
  %503 = fmul <8 x float> %102, %502
  %504 = fsub <8 x float> %483, %503
  %505 = fmul <8 x float> %496, %496
  %506 = fmul <8 x float> %500, %500
  %507 = fadd <8 x float> %506, %505
  %508 = fmul <8 x float> %504, %504
  %509 = fadd <8 x float> %508, %507
  %510 = fcmp ole <8 x float> %509, %171
  %511 = bitcast <8 x i1> %510 to i8
  %512 = zext i8 %511 to i64
  %513 = sub nsw i64 %475, %350
  %514 = shl nuw i64 %352, %513
  %515 = xor i64 %514, -1
  %516 = and i64 %512, %515
  %517 = getelementptr i32, ptr %85, i64 %475
  %518 = load i32, ptr %517, align 4
  %519 = zext nneg i32 %518 to i64
  %520 = shl nuw i64 1, %519
  %521 = and i64 %520, %122
  %522 = icmp eq i64 %521, 0
  %523 = select i1 %522, i64 0, i64 %516
  br i1 %123, label %370, label %357
524:
  %525 = phi <8 x double> [ %536, %524 ], [ %387, %373 ]
  %526 = phi i64 [ %528, %524 ], [ %79, %373 ]
  %527 = phi i64 [ %529, %524 ], [ 0, %373 ]
  %528 = add nsw i64 %526, -1
  %529 = add nuw nsw i64 %527, 1
  %530 = shl i64 %527, 6
  %531 = getelementptr i8, ptr %77, i64 %530
  %532 = load <8 x double>, ptr %531, align 4
  %533 = fcmp olt <8 x double> %532, %525
  %534 = select <8 x i1> %533, <8 x double> %532, <8 x double> %525
  %535 = fcmp ogt <8 x double> %532, %525
  %536 = select <8 x i1> %535, <8 x double> %532, <8 x double> %525
  store volatile <8 x double> %534, ptr %531, align 4
  %537 = icmp sgt i64 %526, 1
  br i1 %537, label %524, label %388
538:
  %539 = fcmp ogt <8 x float> %53, zeroinitializer
  %540 = select <8 x i1> %539, <8 x float> %53, <8 x float> zeroinitializer
  %541 = add nsw i64 %0, 2848
  %542 = inttoptr i64 %541 to ptr
  %543 = fmul <8 x float> %540, %540
  %544 = tail call i64 @llvm.smax.i64(i64 %892, i64 0)
  %545 = bitcast <8 x float> %543 to <8 x i32>
  %546 = zext nneg <8 x i32> %545 to <8 x i64>
  %547 = shl nuw nsw <8 x i64> %546, splat (i64 32)
  br label %894
548:
  %549 = inttoptr i64 %62 to ptr
  %550 = inttoptr i64 %64 to ptr
  %551 = inttoptr i64 %66 to ptr
  %552 = inttoptr i64 %68 to ptr
  %553 = getelementptr i8, ptr %31, i64 64
  %554 = load i64, ptr %553, align 8
  %555 = icmp slt i64 %554, 1
  br i1 %555, label %830, label %556
556:
  %557 = getelementptr i8, ptr %31, i64 32
  %558 = sext i32 %61 to i64
  %559 = getelementptr i8, ptr %3, i64 6944
  %560 = sext i32 %57 to i64
  %561 = shl nsw i64 %72, 1
  %562 = mul i64 %72, 12
  %563 = fcmp ole float %55, 1.000000e+00
  %564 = fmul float %55, %55
  %565 = fsub float 1.000000e+00, %564
  %566 = tail call float @llvm.sqrt.f32(float %565)
  %567 = insertelement <8 x float> poison, float %566, i64 0
  %568 = shufflevector <8 x float> %567, <8 x float> poison, <8 x i32> zeroinitializer
  %569 = insertelement <8 x float> poison, float %55, i64 0
  %570 = shufflevector <8 x float> %569, <8 x float> poison, <8 x i32> zeroinitializer
  %571 = shl i64 %70, 3
  %572 = sext i32 %59 to i64
  %573 = fcmp ugt float %55, 1.000000e+00
  %574 = fneg float %55
  %575 = tail call float @llvm.fabs.f32(float %55)
  %576 = fmul float %575, %574
  %577 = insertelement <8 x float> poison, float %576, i64 0
  %578 = shufflevector <8 x float> %577, <8 x float> poison, <8 x i32> zeroinitializer
  %579 = shl nuw nsw i64 %892, 6
  %580 = getelementptr i8, ptr %542, i64 %579
  %581 = getelementptr i8, ptr %580, i64 -64
  br label %582
582:
  %583 = phi <8 x float> [ %543, %556 ], [ %828, %827 ]
  %584 = phi i64 [ 0, %556 ], [ %585, %827 ]
  %585 = add nuw nsw i64 %584, 1
  %586 = load i64, ptr %557, align 8
  %587 = shl i64 %584, 5
  %588 = getelementptr i8, ptr %31, i64 %587
  %589 = getelementptr i8, ptr %588, i64 88
  %590 = load i64, ptr %589, align 8
  %591 = shl nsw i64 %590, 2
  %592 = add nsw i64 %591, %586
  %593 = inttoptr i64 %592 to ptr
  %594 = getelementptr i8, ptr %588, i64 72
  %595 = load i64, ptr %594, align 8
  %596 = getelementptr i8, ptr %588, i64 80
  %597 = load i64, ptr %596, align 8
  %598 = getelementptr i8, ptr %588, i64 96
  %599 = load i64, ptr %598, align 8
  %600 = icmp sle i64 %595, %558
  %601 = icmp sgt i64 %597, %558
  %602 = select i1 %600, i1 %601, i1 false
  br i1 %602, label %603, label %611
603:
  %604 = sub nsw i64 %558, %595
  %605 = lshr i64 %604, 3
  %606 = and i64 %604, -9223372036854775801
  %607 = icmp ugt i64 %606, -9223372036854775808
  %608 = sext i1 %607 to i64
  %609 = add i64 %599, %605
  %610 = add i64 %609, %608
  br label %611
611:
  %612 = phi i64 [ %610, %603 ], [ 1, %582 ]
  %613 = trunc i64 %612 to i32
  store i32 %613, ptr %559, align 4
  %614 = shl nuw i64 1, %584
  %615 = and i64 %614, %560
  %616 = icmp eq i64 %615, 0
  br i1 %616, label %827, label %617
617:
  %618 = getelementptr i8, ptr %593, i64 %562
  %619 = ashr i64 %599, 3
  br label %620
620:
  %621 = phi i64 [ 1, %617 ], [ %639, %819 ]
  %622 = phi i64 [ %612, %617 ], [ %640, %819 ]
  %623 = phi <8 x float> [ %583, %617 ], [ %823, %819 ]
  br label %624
624:
  %625 = phi i64 [ %879, %878 ], [ %621, %620 ]
  %626 = phi i64 [ %640, %878 ], [ %622, %620 ]
  %627 = icmp eq i64 %625, 0
  br i1 %627, label %634, label %628
628:
  %629 = add nsw i64 %625, -1
  %630 = getelementptr i32, ptr %3, i64 %625
  %631 = getelementptr i8, ptr %630, i64 6940
  %632 = load i32, ptr %631, align 4
  %633 = sext i32 %632 to i64
  br label %637
634:
  %635 = xor i64 %626, 1
  %636 = ashr i64 %626, 1
  br label %637
637:
  %638 = phi i64 [ %633, %628 ], [ %635, %634 ]
  %639 = phi i64 [ %629, %628 ], [ 0, %634 ]
  %640 = phi i64 [ %626, %628 ], [ %636, %634 ]
  %641 = getelementptr float, ptr %593, i64 %638
  %642 = load float, ptr %641, align 4
  %643 = getelementptr float, ptr %641, i64 %72
  %644 = load float, ptr %643, align 4
  %645 = getelementptr float, ptr %641, i64 %561
  %646 = load float, ptr %645, align 4
  %647 = insertelement <8 x float> poison, float %642, i64 0
  %648 = shufflevector <8 x float> %647, <8 x float> poison, <8 x i32> zeroinitializer
  %649 = fsub <8 x float> %648, %41
  %650 = insertelement <8 x float> poison, float %644, i64 0
  %651 = shufflevector <8 x float> %650, <8 x float> poison, <8 x i32> zeroinitializer
  %652 = fsub <8 x float> %651, %43
  %653 = insertelement <8 x float> poison, float %646, i64 0
  %654 = shufflevector <8 x float> %653, <8 x float> poison, <8 x i32> zeroinitializer
  %655 = fsub <8 x float> %654, %45
  %656 = getelementptr float, ptr %618, i64 %638
  %657 = load float, ptr %656, align 4
  %658 = getelementptr float, ptr %656, i64 %72
  %659 = load float, ptr %658, align 4
  %660 = getelementptr float, ptr %656, i64 %561
  %661 = load float, ptr %660, align 4
  %662 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %649)
  %663 = insertelement <8 x float> poison, float %657, i64 0
  %664 = shufflevector <8 x float> %663, <8 x float> poison, <8 x i32> zeroinitializer
  %665 = fsub <8 x float> %662, %664
  %666 = fcmp ogt <8 x float> %665, zeroinitializer
  %667 = select <8 x i1> %666, <8 x float> %665, <8 x float> zeroinitializer
  %668 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %652)
  %669 = insertelement <8 x float> poison, float %659, i64 0
  %670 = shufflevector <8 x float> %669, <8 x float> poison, <8 x i32> zeroinitializer
  %671 = fsub <8 x float> %668, %670
  %672 = fcmp ogt <8 x float> %671, zeroinitializer
  %673 = select <8 x i1> %672, <8 x float> %671, <8 x float> zeroinitializer
  %674 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %655)
  %675 = insertelement <8 x float> poison, float %661, i64 0
  %676 = shufflevector <8 x float> %675, <8 x float> poison, <8 x i32> zeroinitializer
  %677 = fsub <8 x float> %674, %676
  %678 = fcmp ogt <8 x float> %677, zeroinitializer
  %679 = select <8 x i1> %678, <8 x float> %677, <8 x float> zeroinitializer
  %680 = fmul <8 x float> %667, %667
  %681 = fmul <8 x float> %673, %673
  %682 = fadd <8 x float> %680, %681
  %683 = fmul <8 x float> %679, %679
  %684 = fadd <8 x float> %682, %683
  %685 = fcmp ole <8 x float> %684, %623
  %686 = fcmp olt <8 x float> %684, %543
  %687 = and <8 x i1> %685, %686
  %688 = bitcast <8 x i1> %687 to i8
  %689 = icmp eq i8 %688, 0
  br i1 %689, label %878, label %690
690:
  %691 = icmp slt i64 %638, %619
  %692 = select i1 %563, i1 %691, i1 false
  br i1 %692, label %693, label %729
693:
  %694 = fmul <8 x float> %47, %649
  %695 = fmul <8 x float> %49, %652
  %696 = fadd <8 x float> %694, %695
  %697 = fmul <8 x float> %51, %655
  %698 = fadd <8 x float> %696, %697
  %699 = fmul <8 x float> %568, %698
  %700 = fsub <8 x float> zeroinitializer, %699
  %701 = fmul <8 x float> %649, %649
  %702 = fmul <8 x float> %652, %652
  %703 = fadd <8 x float> %701, %702
  %704 = fmul <8 x float> %655, %655
  %705 = fadd <8 x float> %703, %704
  %706 = fmul <8 x float> %698, %698
  %707 = fsub <8 x float> %705, %706
  %708 = fcmp ogt <8 x float> %707, zeroinitializer
  %709 = select <8 x i1> %708, <8 x float> %707, <8 x float> zeroinitializer
  %710 = tail call <8 x float> @llvm.sqrt.v8f32(<8 x float> %709)
  %711 = fmul <8 x float> %570, %710
  %712 = fsub <8 x float> %700, %711
  %713 = fmul float %657, %657
  %714 = fmul float %659, %659
  %715 = fadd float %713, %714
  %716 = fmul float %661, %661
  %717 = fadd float %715, %716
  %718 = tail call float @llvm.sqrt.f32(float %717)
  %719 = insertelement <8 x float> poison, float %718, i64 0
  %720 = shufflevector <8 x float> %719, <8 x float> poison, <8 x i32> zeroinitializer
  %721 = fadd <8 x float> %662, %668
  %722 = fadd <8 x float> %721, %674
  %723 = fmul <8 x float> %722, splat (float 0x3F60624DE0000000)
  %724 = fadd <8 x float> %723, %720
  %725 = fcmp ole <8 x float> %712, %724
  %726 = and <8 x i1> %687, %725
  %727 = bitcast <8 x i1> %726 to i8
  %728 = icmp eq i8 %727, 0
  br i1 %728, label %878, label %729
729:
  %730 = phi i8 [ %727, %693 ], [ %688, %690 ]
  %731 = icmp slt i64 %638, %599
  br i1 %731, label %732, label %776
732:
  %733 = zext i8 %730 to i64
  %734 = shl nsw i64 %638, 1
  %735 = getelementptr float, ptr %593, i64 %734
  %736 = load float, ptr %735, align 4
  %737 = getelementptr float, ptr %735, i64 %72
  %738 = load float, ptr %737, align 4
  %739 = getelementptr float, ptr %735, i64 %561
  %740 = load float, ptr %739, align 4
  %741 = getelementptr i8, ptr %735, i64 4
  %742 = load float, ptr %741, align 4
  %743 = getelementptr float, ptr %741, i64 %72
  %744 = load float, ptr %743, align 4
  %745 = getelementptr float, ptr %741, i64 %561
  %746 = load float, ptr %745, align 4
  %747 = fsub float %742, %736
  %748 = fsub float %744, %738
  %749 = fsub float %746, %740
  %750 = sub nsw i64 0, %733
  %751 = insertelement <8 x float> poison, float %747, i64 0
  %752 = shufflevector <8 x float> %751, <8 x float> poison, <8 x i32> zeroinitializer
  %753 = fmul <8 x float> %649, %752
  %754 = insertelement <8 x float> poison, float %748, i64 0
  %755 = shufflevector <8 x float> %754, <8 x float> poison, <8 x i32> zeroinitializer
  %756 = fmul <8 x float> %652, %755
  %757 = fadd <8 x float> %753, %756
  %758 = insertelement <8 x float> poison, float %749, i64 0
  %759 = shufflevector <8 x float> %758, <8 x float> poison, <8 x i32> zeroinitializer
  %760 = fmul <8 x float> %655, %759
  %761 = fadd <8 x float> %757, %760
  %762 = fcmp olt <8 x float> %761, zeroinitializer
  %763 = bitcast <8 x i1> %762 to i8
  %764 = zext i8 %763 to i64
  %765 = and i64 %750, %764
  %766 = and i64 %765, %733
  %767 = icmp ne i64 %766, 0
  %768 = zext i1 %767 to i64
  %769 = or disjoint i64 %734, %768
  %770 = trunc i64 %769 to i32
  %771 = xor i32 %770, 1
  %772 = getelementptr i32, ptr %3, i64 %639
  %773 = getelementptr i8, ptr %772, i64 6944
  store i32 %771, ptr %773, align 4
  %774 = getelementptr i8, ptr %772, i64 6948
  store i32 %770, ptr %774, align 4
  %775 = add nsw i64 %639, 2
  br label %878
776:
  %777 = sub nsw i64 %638, %599
  %778 = shl nsw i64 %777, 3
  %779 = add nsw i64 %778, %595
  %780 = icmp eq i64 %779, %558
  %781 = zext i1 %780 to i64
  %782 = add nsw i64 %779, 8
  %783 = tail call i64 @llvm.smin.i64(i64 %597, i64 %782)
  %784 = sub i64 %783, %779
  %785 = icmp slt i64 %784, 1
  br i1 %785, label %819, label %902
786:
  %787 = fmul <8 x float> %47, %915
  %788 = fmul <8 x float> %49, %918
  %789 = fadd <8 x float> %787, %788
  %790 = fmul <8 x float> %51, %921
  %791 = fadd <8 x float> %789, %790
  %792 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %791)
  %793 = fmul <8 x float> %791, %792
  %794 = fmul <8 x float> %578, %926
  %795 = fcmp oge <8 x float> %793, %794
  %796 = bitcast <8 x i1> %795 to i8
  %797 = zext i8 %796 to i64
  %798 = and i64 %940, %797
  br label %799
799:
  %800 = phi i64 [ %798, %786 ], [ %940, %902 ]
  %801 = icmp eq i64 %800, 0
  br i1 %801, label %817, label %802
802:
  %803 = getelementptr i32, ptr %551, i64 %904
  %804 = load i32, ptr %803, align 4
  %805 = sext i32 %804 to i64
  %806 = add nsw i64 %805, 1
  %807 = insertelement <8 x i64> poison, i64 %806, i64 0
  %808 = shufflevector <8 x i64> %807, <8 x i64> poison, <8 x i32> zeroinitializer
  %809 = trunc nuw i64 %800 to i8
  %810 = bitcast i8 %809 to <8 x i1>
  %811 = bitcast <8 x float> %926 to <8 x i32>
  %812 = zext <8 x i32> %811 to <8 x i64>
  %813 = shl nuw <8 x i64> %812, splat (i64 32)
  %814 = select <8 x i1> %810, <8 x i64> %813, <8 x i64> splat (i64 9187343239835811840)
  %815 = or <8 x i64> %808, %814
  %816 = bitcast <8 x i64> %815 to <8 x double>
  br label %941
817:
  %818 = icmp samesign ugt i64 %903, 1
  br i1 %818, label %902, label %819
819:
  %820 = load <8 x i64>, ptr %581, align 4
  %821 = lshr <8 x i64> %820, splat (i64 32)
  %822 = trunc nuw <8 x i64> %821 to <8 x i32>
  %823 = bitcast <8 x i32> %822 to <8 x float>
  %824 = icmp ne i64 %639, 0
  %825 = icmp sgt i64 %640, 1
  %826 = select i1 %824, i1 true, i1 %825
  br i1 %826, label %620, label %827
827:
  %828 = phi <8 x float> [ %583, %611 ], [ %623, %878 ], [ %823, %819 ]
  %829 = icmp eq i64 %585, %554
  br i1 %829, label %830, label %582
830:
  %831 = bitcast <8 x i1> %539 to i8
  %832 = zext i8 %831 to i64
  br label %833
833:
  %834 = phi i64 [ %876, %875 ], [ 0, %830 ]
  %835 = getelementptr i32, ptr %3, i64 %834
  %836 = getelementptr i8, ptr %835, i64 320
  %837 = load i32, ptr %836, align 4
  %838 = lshr i64 %832, %834
  %839 = sext i32 %837 to i64
  %840 = freeze i64 %838
  %841 = trunc i64 %840 to i1
  %842 = getelementptr i64, ptr %542, i64 %834
  br i1 %841, label %853, label %843
843:
  %844 = phi i64 [ %846, %843 ], [ %544, %833 ]
  %845 = phi i64 [ %847, %843 ], [ 0, %833 ]
  %846 = add nsw i64 %844, -1
  %847 = add nuw nsw i64 %845, 1
  %848 = shl i64 %845, 5
  %849 = getelementptr i8, ptr %3, i64 %848
  %850 = getelementptr i8, ptr %849, i64 800
  %851 = getelementptr i32, ptr %850, i64 %834
  store i32 -1, ptr %851, align 4
  %852 = icmp sgt i64 %844, 1
  br i1 %852, label %843, label %875
853:
  %854 = phi i64 [ %856, %869 ], [ %544, %833 ]
  %855 = phi i64 [ %857, %869 ], [ 0, %833 ]
  %856 = add nsw i64 %854, -1
  %857 = add nuw nsw i64 %855, 1
  %858 = shl nsw i64 %855, 3
  %859 = getelementptr i64, ptr %842, i64 %858
  %860 = load i64, ptr %859, align 8
  %861 = and i64 %860, 4294967295
  %862 = icmp ne i64 %861, 0
  %863 = icmp slt i64 %855, %839
  %864 = and i1 %863, %862
  br i1 %864, label %865, label %869
865:
  %866 = getelementptr i32, ptr %552, i64 %861
  %867 = getelementptr i8, ptr %866, i64 -4
  %868 = load i32, ptr %867, align 4
  br label %869
869:
  %870 = phi i32 [ %868, %865 ], [ -1, %853 ]
  %871 = getelementptr i32, ptr %3, i64 %858
  %872 = getelementptr i8, ptr %871, i64 800
  %873 = getelementptr i32, ptr %872, i64 %834
  store i32 %870, ptr %873, align 4
  %874 = icmp sgt i64 %854, 1
  br i1 %874, label %853, label %875
875:
  %876 = add nuw nsw i64 %834, 1
  %877 = icmp eq i64 %876, 8
  br i1 %877, label %955, label %833
878:
  %879 = phi i64 [ %775, %732 ], [ %639, %693 ], [ %639, %637 ]
  %880 = icmp ne i64 %879, 0
  %881 = icmp sgt i64 %640, 1
  %882 = select i1 %880, i1 true, i1 %881
  br i1 %882, label %624, label %827
883:
  %884 = phi i64 [ %892, %883 ], [ 1, %28 ]
  %885 = phi i64 [ %886, %883 ], [ 0, %28 ]
  %886 = add nuw nsw i64 %885, 1
  %887 = getelementptr i32, ptr %3, i64 %885
  %888 = getelementptr i8, ptr %887, i64 320
  %889 = load i32, ptr %888, align 4
  %890 = tail call i32 @llvm.smin.i32(i32 %889, i32 64)
  %891 = sext i32 %890 to i64
  %892 = tail call i64 @llvm.smax.i64(i64 %884, i64 %891)
  %893 = icmp eq i64 %886, 8
  br i1 %893, label %538, label %883
894:
  %895 = phi i64 [ %544, %538 ], [ %897, %894 ]
  %896 = phi i64 [ 0, %538 ], [ %898, %894 ]
  %897 = add nsw i64 %895, -1
  %898 = add nuw nsw i64 %896, 1
  %899 = shl i64 %896, 6
  %900 = getelementptr i8, ptr %542, i64 %899
  store volatile <8 x i64> %547, ptr %900, align 4
  %901 = icmp samesign ugt i64 %895, 1
  br i1 %901, label %894, label %548
902:
  %903 = phi i64 [ %905, %817 ], [ %784, %776 ]
  %904 = phi i64 [ %906, %817 ], [ %779, %776 ]
  %905 = add nsw i64 %903, -1
  %906 = add i64 %904, 1
  %907 = getelementptr float, ptr %549, i64 %904
  %908 = load float, ptr %907, align 4
  %909 = getelementptr float, ptr %907, i64 %70
  %910 = load float, ptr %909, align 4
  %911 = getelementptr i8, ptr %907, i64 %571
  %912 = load float, ptr %911, align 4
  %913 = insertelement <8 x float> poison, float %908, i64 0
  %914 = shufflevector <8 x float> %913, <8 x float> poison, <8 x i32> zeroinitializer
  %915 = fsub <8 x float> %914, %41
  %916 = insertelement <8 x float> poison, float %910, i64 0
  %917 = shufflevector <8 x float> %916, <8 x float> poison, <8 x i32> zeroinitializer
  %918 = fsub <8 x float> %917, %43
  %919 = insertelement <8 x float> poison, float %912, i64 0
  %920 = shufflevector <8 x float> %919, <8 x float> poison, <8 x i32> zeroinitializer
  %921 = fsub <8 x float> %920, %45
  %922 = fmul <8 x float> %915, %915
  %923 = fmul <8 x float> %918, %918
  %924 = fadd <8 x float> %922, %923
  %925 = fmul <8 x float> %921, %921
  %926 = fadd <8 x float> %924, %925
  %927 = fcmp ole <8 x float> %926, %623
  %928 = bitcast <8 x i1> %927 to i8
  %929 = zext i8 %928 to i64
  %930 = sub nsw i64 %904, %779
  %931 = shl nuw i64 %781, %930
  %932 = xor i64 %931, -1
  %933 = and i64 %929, %932
  %934 = getelementptr i32, ptr %550, i64 %904
  %935 = load i32, ptr %934, align 4
  %936 = zext nneg i32 %935 to i64
  %937 = shl nuw i64 1, %936
  %938 = and i64 %937, %572
  %939 = icmp eq i64 %938, 0
  %940 = select i1 %939, i64 0, i64 %933
  br i1 %573, label %799, label %786
941:
  %942 = phi <8 x double> [ %953, %941 ], [ %816, %802 ]
  %943 = phi i64 [ %945, %941 ], [ %544, %802 ]
  %944 = phi i64 [ %946, %941 ], [ 0, %802 ]
  %945 = add nsw i64 %943, -1
  %946 = add nuw nsw i64 %944, 1
  %947 = shl i64 %944, 6
  %948 = getelementptr i8, ptr %542, i64 %947
  %949 = load <8 x double>, ptr %948, align 4
  %950 = fcmp olt <8 x double> %949, %942
  %951 = select <8 x i1> %950, <8 x double> %949, <8 x double> %942
  %952 = fcmp ogt <8 x double> %949, %942
  %953 = select <8 x i1> %952, <8 x double> %949, <8 x double> %942
  store volatile <8 x double> %951, ptr %948, align 4
  %954 = icmp sgt i64 %943, 1
  br i1 %954, label %941, label %817
955:
  %956 = phi i64 [ %463, %446 ], [ %892, %875 ]
  %957 = trunc nuw nsw i64 %956 to i32
  %958 = getelementptr i8, ptr %3, i64 768
  store i32 %957, ptr %958, align 4
  br label %959
959:
  %960 = phi i32 [ %27, %25 ], [ %957, %955 ]
  %961 = sext i32 %960 to i64
  ret i64 %961
}
declare i64 @llvm.smin.i64(i64, i64)
declare i32 @llvm.smin.i32(i32, i32)
declare i64 @llvm.smax.i64(i64, i64)
