; Generated from kernels/bvh.py by `python -m kernels`. Do not edit.
define internal fastcc void @routine.0(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, i64 %9) unnamed_addr nounwind {
  %11 = alloca [64 x i64], align 8
  %12 = fmul double %8, %8
  store i64 1, ptr %11, align 8
  %13 = getelementptr inbounds nuw i8, ptr %11, i64 8
  store i64 %9, ptr %13, align 8
  %14 = icmp eq i64 %9, 0
  %15 = select i1 %14, i64 1, i64 2
  %16 = tail call i64 @llvm.smax.i64(i64 %4, i64 0)
  %17 = icmp slt i64 %4, 1
  br label %18
18:
  %19 = phi i64 [ 0, %10 ], [ %180, %179 ]
  %20 = phi double [ %12, %10 ], [ %181, %179 ]
  %21 = phi double [ 0.000000e+00, %10 ], [ %182, %179 ]
  %22 = phi double [ 0.000000e+00, %10 ], [ %183, %179 ]
  %23 = phi double [ 0.000000e+00, %10 ], [ %184, %179 ]
  %24 = phi i64 [ %15, %10 ], [ %27, %179 ]
  br label %25
25:
  %26 = phi i64 [ %195, %194 ], [ %24, %18 ]
  %27 = add nsw i64 %26, -1
  %28 = getelementptr i64, ptr %11, i64 %27
  %29 = load i64, ptr %28, align 8
  %30 = mul i64 %29, 24
  %31 = getelementptr i8, ptr %2, i64 %30
  %32 = getelementptr i8, ptr %31, i64 12
  %33 = load float, ptr %32, align 4
  %34 = fpext float %33 to double
  %35 = fsub double %5, %34
  %36 = load float, ptr %31, align 4
  %37 = fpext float %36 to double
  %38 = fsub double %37, %5
  %39 = fcmp ogt double %35, %38
  %40 = select i1 %39, double %35, double %38
  %41 = fcmp olt double %40, 0.000000e+00
  %42 = select i1 %41, double 0.000000e+00, double %40
  %43 = fmul double %42, %42
  %44 = getelementptr i8, ptr %31, i64 16
  %45 = load float, ptr %44, align 4
  %46 = fpext float %45 to double
  %47 = fsub double %6, %46
  %48 = getelementptr i8, ptr %31, i64 4
  %49 = load float, ptr %48, align 4
  %50 = fpext float %49 to double
  %51 = fsub double %50, %6
  %52 = fcmp ogt double %47, %51
  %53 = select i1 %52, double %47, double %51
  %54 = fcmp olt double %53, 0.000000e+00
  %55 = select i1 %54, double 0.000000e+00, double %53
  %56 = fmul double %55, %55
  %57 = fadd double %43, %56
  %58 = getelementptr i8, ptr %31, i64 20
  %59 = load float, ptr %58, align 4
  %60 = fpext float %59 to double
  %61 = fsub double %7, %60
  %62 = getelementptr i8, ptr %31, i64 8
  %63 = load float, ptr %62, align 4
  %64 = fpext float %63 to double
  %65 = fsub double %64, %7
  %66 = fcmp ogt double %61, %65
  %67 = select i1 %66, double %61, double %65
  %68 = fcmp olt double %67, 0.000000e+00
  %69 = select i1 %68, double 0.000000e+00, double %67
  %70 = fmul double %69, %69
  %71 = fadd double %57, %70
  %72 = fcmp ult double %71, %20
  br i1 %72, label %73, label %194
73:
  %74 = icmp slt i64 %29, %3
  br i1 %74, label %75, label %167
75:
  %76 = shl nsw i64 %29, 1
  %77 = or disjoint i64 %76, 1
  %78 = mul i64 %77, 24
  %79 = getelementptr i8, ptr %2, i64 %78
  %80 = load float, ptr %79, align 4
  %81 = fpext float %80 to double
  %82 = getelementptr i8, ptr %79, i64 4
  %83 = load float, ptr %82, align 4
  %84 = fpext float %83 to double
  %85 = getelementptr i8, ptr %79, i64 8
  %86 = load float, ptr %85, align 4
  %87 = fpext float %86 to double
  %88 = fsub double %81, %5
  %89 = fsub double %84, %6
  %90 = fsub double %87, %7
  %91 = getelementptr i8, ptr %79, i64 12
  %92 = load float, ptr %91, align 4
  %93 = fpext float %92 to double
  %94 = getelementptr i8, ptr %79, i64 16
  %95 = load float, ptr %94, align 4
  %96 = fpext float %95 to double
  %97 = getelementptr i8, ptr %79, i64 20
  %98 = load float, ptr %97, align 4
  %99 = fpext float %98 to double
  %100 = fsub double %5, %93
  %101 = fsub double %6, %96
  %102 = fsub double %7, %99
  %103 = fcmp ogt double %100, %88
  %104 = select i1 %103, double %100, double %88
  %105 = fcmp olt double %104, 0.000000e+00
  %106 = select i1 %105, double 0.000000e+00, double %104
  %107 = fcmp ogt double %101, %89
  %108 = select i1 %107, double %101, double %89
  %109 = fcmp olt double %108, 0.000000e+00
  %110 = select i1 %109, double 0.000000e+00, double %108
  %111 = fcmp ogt double %102, %90
  %112 = select i1 %111, double %102, double %90
  %113 = fcmp olt double %112, 0.000000e+00
  %114 = select i1 %113, double 0.000000e+00, double %112
  %115 = fmul double %106, %106
  %116 = fmul double %110, %110
  %117 = fadd double %115, %116
  %118 = fmul double %114, %114
  %119 = fadd double %117, %118
  %120 = mul i64 %29, 48
  %121 = getelementptr i8, ptr %2, i64 %120
  %122 = getelementptr i8, ptr %121, i64 12
  %123 = load float, ptr %122, align 4
  %124 = fpext float %123 to double
  %125 = fsub double %5, %124
  %126 = load float, ptr %121, align 4
  %127 = fpext float %126 to double
  %128 = fsub double %127, %5
  %129 = fcmp ogt double %125, %128
  %130 = select i1 %129, double %125, double %128
  %131 = fcmp olt double %130, 0.000000e+00
  %132 = select i1 %131, double 0.000000e+00, double %130
  %133 = fmul double %132, %132
  %134 = getelementptr i8, ptr %121, i64 16
  %135 = load float, ptr %134, align 4
  %136 = fpext float %135 to double
  %137 = fsub double %6, %136
  %138 = getelementptr i8, ptr %121, i64 4
  %139 = load float, ptr %138, align 4
  %140 = fpext float %139 to double
  %141 = fsub double %140, %6
  %142 = fcmp ogt double %137, %141
  %143 = select i1 %142, double %137, double %141
  %144 = fcmp olt double %143, 0.000000e+00
  %145 = select i1 %144, double 0.000000e+00, double %143
  %146 = fmul double %145, %145
  %147 = fadd double %133, %146
  %148 = getelementptr i8, ptr %121, i64 20
  %149 = load float, ptr %148, align 4
  %150 = fpext float %149 to double
  %151 = fsub double %7, %150
  %152 = getelementptr i8, ptr %121, i64 8
  %153 = load float, ptr %152, align 4
  %154 = fpext float %153 to double
  %155 = fsub double %154, %7
  %156 = fcmp ogt double %151, %155
  %157 = select i1 %156, double %151, double %155
  %158 = fcmp olt double %157, 0.000000e+00
  %159 = select i1 %158, double 0.000000e+00, double %157
  %160 = fmul double %159, %159
  %161 = fadd double %147, %160
  %162 = fcmp olt double %119, %161
  %163 = select i1 %162, i64 %76, i64 %77
  %164 = select i1 %162, i64 %77, i64 %76
  store i64 %163, ptr %28, align 8
  %165 = getelementptr i64, ptr %11, i64 %26
  store i64 %164, ptr %165, align 8
  %166 = add nsw i64 %26, 1
  br label %194
167:
  br i1 %17, label %179, label %168
168:
  %169 = sub nsw i64 %29, %3
  %170 = mul nsw i64 %169, %4
  br label %197
171:
  br label %172
172:
  %173 = phi i64 [ %29, %171 ], [ %202, %425 ]
  %174 = phi double [ %433, %171 ], [ %201, %425 ]
  %175 = phi double [ %426, %171 ], [ %200, %425 ]
  %176 = phi double [ %427, %171 ], [ %199, %425 ]
  %177 = phi double [ %428, %171 ], [ %198, %425 ]
  %178 = icmp sgt i64 %203, 1
  br i1 %178, label %197, label %179
179:
  %180 = phi i64 [ %19, %167 ], [ %173, %172 ]
  %181 = phi double [ %20, %167 ], [ %174, %172 ]
  %182 = phi double [ %21, %167 ], [ %175, %172 ]
  %183 = phi double [ %22, %167 ], [ %176, %172 ]
  %184 = phi double [ %23, %167 ], [ %177, %172 ]
  %185 = icmp eq i64 %27, 0
  br i1 %185, label %186, label %18
186:
  %187 = phi i64 [ %19, %194 ], [ %180, %179 ]
  %188 = phi double [ %21, %194 ], [ %182, %179 ]
  %189 = phi double [ %22, %194 ], [ %183, %179 ]
  %190 = phi double [ %23, %194 ], [ %184, %179 ]
  store double %190, ptr %0, align 8
  %191 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store double %189, ptr %191, align 8
  %192 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store double %188, ptr %192, align 8
  %193 = getelementptr inbounds nuw i8, ptr %0, i64 24
  store i64 %187, ptr %193, align 8
  ret void
194:
  %195 = phi i64 [ %166, %75 ], [ %27, %25 ]
  %196 = icmp eq i64 %195, 0
  br i1 %196, label %186, label %25
197:
  %198 = phi double [ %177, %172 ], [ %23, %168 ]
  %199 = phi double [ %176, %172 ], [ %22, %168 ]
  %200 = phi double [ %175, %172 ], [ %21, %168 ]
  %201 = phi double [ %174, %172 ], [ %20, %168 ]
  %202 = phi i64 [ %173, %172 ], [ %19, %168 ]
  %203 = phi i64 [ %205, %172 ], [ %16, %168 ]
  %204 = phi i64 [ %206, %172 ], [ %170, %168 ]
  %205 = add nsw i64 %203, -1
  %206 = add i64 %204, 1
  %207 = mul i64 %204, 36
  %208 = getelementptr i8, ptr %1, i64 %207
  %209 = load float, ptr %208, align 4
  %210 = fpext float %209 to double
  %211 = getelementptr i8, ptr %208, i64 4
  %212 = load float, ptr %211, align 4
  %213 = fpext float %212 to double
  %214 = getelementptr i8, ptr %208, i64 8
  %215 = load float, ptr %214, align 4
  %216 = fpext float %215 to double
  %217 = fsub double %5, %210
  %218 = fsub double %6, %213
  %219 = fsub double %7, %216
  %220 = getelementptr i8, ptr %208, i64 12
  %221 = load float, ptr %220, align 4
  %222 = fpext float %221 to double
  %223 = getelementptr i8, ptr %208, i64 16
  %224 = load float, ptr %223, align 4
  %225 = fpext float %224 to double
  %226 = getelementptr i8, ptr %208, i64 20
  %227 = load float, ptr %226, align 4
  %228 = fpext float %227 to double
  %229 = fsub double %5, %222
  %230 = fsub double %6, %225
  %231 = fsub double %7, %228
  %232 = getelementptr i8, ptr %208, i64 24
  %233 = load float, ptr %232, align 4
  %234 = fpext float %233 to double
  %235 = getelementptr i8, ptr %208, i64 28
  %236 = load float, ptr %235, align 4
  %237 = fpext float %236 to double
  %238 = getelementptr i8, ptr %208, i64 32
  %239 = load float, ptr %238, align 4
  %240 = fpext float %239 to double
  %241 = fsub double %5, %234
  %242 = fsub double %6, %237
  %243 = fsub double %7, %240
  %244 = fsub double %217, %229
  %245 = fsub double %218, %230
  %246 = fsub double %219, %231
  %247 = fsub double %217, %241
  %248 = fsub double %218, %242
  %249 = fsub double %219, %243
  %250 = fmul double %245, %249
  %251 = fmul double %246, %248
  %252 = fsub double %250, %251
  %253 = fmul double %246, %247
  %254 = fmul double %244, %249
  %255 = fsub double %253, %254
  %256 = fmul double %244, %248
  %257 = fmul double %245, %247
  %258 = fsub double %256, %257
  %259 = fmul double %218, %231
  %260 = fmul double %219, %230
  %261 = fsub double %259, %260
  %262 = fmul double %219, %229
  %263 = fmul double %217, %231
  %264 = fsub double %262, %263
  %265 = fmul double %217, %230
  %266 = fmul double %218, %229
  %267 = fsub double %265, %266
  %268 = fmul double %261, %252
  %269 = fmul double %264, %255
  %270 = fadd double %268, %269
  %271 = fmul double %267, %258
  %272 = fadd double %271, %270
  %273 = fmul double %230, %243
  %274 = fmul double %231, %242
  %275 = fsub double %273, %274
  %276 = fmul double %231, %241
  %277 = fmul double %229, %243
  %278 = fsub double %276, %277
  %279 = fmul double %229, %242
  %280 = fmul double %230, %241
  %281 = fsub double %279, %280
  %282 = fmul double %275, %252
  %283 = fmul double %278, %255
  %284 = fadd double %282, %283
  %285 = fmul double %281, %258
  %286 = fadd double %285, %284
  %287 = fmul double %219, %242
  %288 = fmul double %218, %243
  %289 = fsub double %287, %288
  %290 = fmul double %217, %243
  %291 = fmul double %219, %241
  %292 = fsub double %290, %291
  %293 = fmul double %218, %241
  %294 = fmul double %217, %242
  %295 = fsub double %293, %294
  %296 = fmul double %289, %252
  %297 = fmul double %292, %255
  %298 = fadd double %296, %297
  %299 = fmul double %295, %258
  %300 = fadd double %299, %298
  %301 = fcmp olt double %286, %272
  %302 = select i1 %301, double %286, double %272
  %303 = fcmp olt double %300, %302
  %304 = select i1 %303, double %300, double %302
  %305 = fcmp ogt double %304, 0.000000e+00
  br i1 %305, label %306, label %321
306:
  %307 = fmul double %217, %252
  %308 = fmul double %218, %255
  %309 = fadd double %307, %308
  %310 = fmul double %219, %258
  %311 = fadd double %310, %309
  %312 = fmul double %252, %252
  %313 = fmul double %255, %255
  %314 = fadd double %312, %313
  %315 = fmul double %258, %258
  %316 = fadd double %315, %314
  %317 = fdiv double %311, %316
  %318 = fmul double %252, %317
  %319 = fmul double %255, %317
  %320 = fmul double %258, %317
  br label %425
321:
  %322 = fmul double %217, %244
  %323 = fmul double %218, %245
  %324 = fadd double %322, %323
  %325 = fmul double %219, %246
  %326 = fadd double %324, %325
  %327 = fmul double %244, %244
  %328 = fmul double %245, %245
  %329 = fadd double %327, %328
  %330 = fmul double %246, %246
  %331 = fadd double %329, %330
  %332 = fadd double %331, 1.000000e-300
  %333 = fdiv double %326, %332
  %334 = fcmp olt double %333, 0.000000e+00
  %335 = select i1 %334, double 0.000000e+00, double %333
  %336 = fcmp ogt double %335, 1.000000e+00
  %337 = fneg double %335
  %338 = select i1 %336, double -1.000000e+00, double %337
  %339 = fmul double %244, %338
  %340 = fadd double %217, %339
  %341 = fmul double %245, %338
  %342 = fadd double %218, %341
  %343 = fmul double %246, %338
  %344 = fadd double %219, %343
  %345 = fsub double %229, %241
  %346 = fsub double %230, %242
  %347 = fsub double %231, %243
  %348 = fmul double %229, %345
  %349 = fmul double %230, %346
  %350 = fadd double %348, %349
  %351 = fmul double %231, %347
  %352 = fadd double %350, %351
  %353 = fmul double %345, %345
  %354 = fmul double %346, %346
  %355 = fadd double %353, %354
  %356 = fmul double %347, %347
  %357 = fadd double %355, %356
  %358 = fadd double %357, 1.000000e-300
  %359 = fdiv double %352, %358
  %360 = fcmp olt double %359, 0.000000e+00
  %361 = select i1 %360, double 0.000000e+00, double %359
  %362 = fcmp ogt double %361, 1.000000e+00
  %363 = fneg double %361
  %364 = select i1 %362, double -1.000000e+00, double %363
  %365 = fmul double %345, %364
  %366 = fadd double %229, %365
  %367 = fmul double %346, %364
  %368 = fadd double %230, %367
  %369 = fmul double %347, %364
  %370 = fadd double %231, %369
  %371 = fmul double %366, %366
  %372 = fmul double %368, %368
  %373 = fadd double %371, %372
  %374 = fmul double %370, %370
  %375 = fadd double %374, %373
  %376 = fmul double %340, %340
  %377 = fmul double %342, %342
  %378 = fadd double %376, %377
  %379 = fmul double %344, %344
  %380 = fadd double %379, %378
  %381 = fcmp olt double %375, %380
  %382 = select i1 %381, double %366, double %340
  %383 = select i1 %381, double %368, double %342
  %384 = select i1 %381, double %370, double %344
  %385 = fsub double %241, %217
  %386 = fsub double %242, %218
  %387 = fsub double %243, %219
  %388 = fmul double %241, %385
  %389 = fmul double %242, %386
  %390 = fadd double %388, %389
  %391 = fmul double %243, %387
  %392 = fadd double %390, %391
  %393 = fmul double %385, %385
  %394 = fmul double %386, %386
  %395 = fadd double %393, %394
  %396 = fmul double %387, %387
  %397 = fadd double %395, %396
  %398 = fadd double %397, 1.000000e-300
  %399 = fdiv double %392, %398
  %400 = fcmp olt double %399, 0.000000e+00
  %401 = select i1 %400, double 0.000000e+00, double %399
  %402 = fcmp ogt double %401, 1.000000e+00
  %403 = fneg double %401
  %404 = select i1 %402, double -1.000000e+00, double %403
  %405 = fmul double %385, %404
  %406 = fadd double %241, %405
  %407 = fmul double %386, %404
  %408 = fadd double %242, %407
  %409 = fmul double %387, %404
  %410 = fadd double %243, %409
  %411 = fmul double %406, %406
  %412 = fmul double %408, %408
  %413 = fadd double %411, %412
  %414 = fmul double %410, %410
  %415 = fadd double %414, %413
  %416 = fmul double %382, %382
  %417 = fmul double %383, %383
  %418 = fadd double %416, %417
  %419 = fmul double %384, %384
  %420 = fadd double %419, %418
  %421 = fcmp olt double %415, %420
  %422 = select i1 %421, double %406, double %382
  %423 = select i1 %421, double %408, double %383
  %424 = select i1 %421, double %410, double %384
  br label %425
425:
  %426 = phi double [ %320, %306 ], [ %424, %321 ]
  %427 = phi double [ %319, %306 ], [ %423, %321 ]
  %428 = phi double [ %318, %306 ], [ %422, %321 ]
  %429 = fmul double %428, %428
  %430 = fmul double %427, %427
  %431 = fadd double %430, %429
  %432 = fmul double %426, %426
  %433 = fadd double %432, %431
  %434 = fcmp olt double %433, %201
  br i1 %434, label %171, label %172
}
define i64 @closest_offsets(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = alloca { [3 x double], i64 }, align 8
  %5 = inttoptr i64 %0 to ptr
  %6 = load i64, ptr %5, align 8
  %7 = add i64 %0, 8
  %8 = inttoptr i64 %7 to ptr
  %9 = load i64, ptr %8, align 8
  %10 = add i64 %0, 16
  %11 = inttoptr i64 %10 to ptr
  %12 = load i64, ptr %11, align 8
  %13 = add i64 %0, 24
  %14 = inttoptr i64 %13 to ptr
  %15 = load i64, ptr %14, align 8
  %16 = add i64 %0, 32
  %17 = inttoptr i64 %16 to ptr
  %18 = load i64, ptr %17, align 8
  %19 = add i64 %0, 40
  %20 = inttoptr i64 %19 to ptr
  %21 = load i64, ptr %20, align 8
  %22 = add i64 %0, 48
  %23 = inttoptr i64 %22 to ptr
  %24 = load i64, ptr %23, align 8
  %25 = add i64 %0, 56
  %26 = inttoptr i64 %25 to ptr
  %27 = load double, ptr %26, align 8
  %28 = add i64 %0, 64
  %29 = inttoptr i64 %28 to ptr
  %30 = load i64, ptr %29, align 8
  %31 = inttoptr i64 %6 to ptr
  %32 = inttoptr i64 %9 to ptr
  %33 = inttoptr i64 %24 to ptr
  %34 = inttoptr i64 %30 to ptr
  %35 = getelementptr inbounds nuw i8, ptr %4, i64 8
  %36 = getelementptr inbounds nuw i8, ptr %4, i64 16
  %37 = getelementptr inbounds nuw i8, ptr %4, i64 24
  %38 = add nsw i64 %1, 1
  %39 = mul nsw i64 %21, %38
  %40 = tail call i64 @llvm.smin.i64(i64 %18, i64 %39)
  %41 = mul nsw i64 %21, %1
  %42 = sub i64 %40, %41
  %43 = icmp slt i64 %42, 1
  br i1 %43, label %71, label %54
44:
  %45 = load double, ptr %36, align 8
  %46 = load double, ptr %35, align 8
  %47 = load double, ptr %4, align 8
  %48 = getelementptr double, ptr %34, i64 %60
  store double %47, ptr %48, align 8
  %49 = getelementptr double, ptr %34, i64 %61
  store double %46, ptr %49, align 8
  %50 = getelementptr double, ptr %34, i64 %62
  store double %45, ptr %50, align 8
  br label %51
51:
  %52 = phi i64 [ %69, %44 ], [ %55, %54 ]
  %53 = icmp samesign ugt i64 %57, 1
  br i1 %53, label %54, label %71
54:
  %55 = phi i64 [ %52, %51 ], [ 0, %3 ]
  %56 = phi i64 [ %59, %51 ], [ %41, %3 ]
  %57 = phi i64 [ %58, %51 ], [ %42, %3 ]
  %58 = add nsw i64 %57, -1
  %59 = add i64 %56, 1
  %60 = mul nsw i64 %56, 3
  %61 = add nsw i64 %60, 1
  %62 = add nsw i64 %60, 2
  %63 = getelementptr double, ptr %33, i64 %62
  %64 = load double, ptr %63, align 8
  %65 = getelementptr double, ptr %33, i64 %61
  %66 = load double, ptr %65, align 8
  %67 = getelementptr double, ptr %33, i64 %60
  %68 = load double, ptr %67, align 8
  call void @llvm.memset.p0.i64(ptr align 8 %4, i8 0, i64 32, i1 false)
  call fastcc void @routine.0(ptr %4, ptr %31, ptr %32, i64 %12, i64 %15, double %68, double %66, double %64, double %27, i64 %55)
  %69 = load i64, ptr %37, align 8
  %70 = icmp eq i64 %69, 0
  br i1 %70, label %51, label %44
71:
  ret i64 0
}
define internal fastcc void @routine.1(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, double %9, double %10) unnamed_addr nounwind {
  %12 = alloca [64 x i64], align 8
  %13 = fsub double %8, %5
  %14 = fsub double %9, %6
  %15 = fsub double %10, %7
  store i64 1, ptr %12, align 8
  %16 = tail call i64 @llvm.smax.i64(i64 %4, i64 0)
  %17 = icmp slt i64 %4, 1
  %18 = fcmp une double %13, 0.000000e+00
  %19 = fdiv double 1.000000e+00, %13
  %20 = select i1 %18, double %19, double 0x6974E718D7D7625A
  %21 = fcmp une double %14, 0.000000e+00
  %22 = fdiv double 1.000000e+00, %14
  %23 = select i1 %21, double %22, double 0x6974E718D7D7625A
  %24 = fcmp une double %15, 0.000000e+00
  %25 = fdiv double 1.000000e+00, %15
  %26 = select i1 %24, double %25, double 0x6974E718D7D7625A
  br label %27
27:
  %28 = phi i64 [ 0, %11 ], [ %86, %85 ]
  %29 = phi i64 [ 0, %11 ], [ %87, %85 ]
  %30 = phi i64 [ 1, %11 ], [ %33, %85 ]
  br label %31
31:
  %32 = phi i64 [ %94, %93 ], [ %30, %27 ]
  %33 = add nsw i64 %32, -1
  %34 = getelementptr i64, ptr %12, i64 %33
  %35 = load i64, ptr %34, align 8
  %36 = mul i64 %35, 24
  %37 = getelementptr i8, ptr %2, i64 %36
  %38 = getelementptr i8, ptr %37, i64 12
  %39 = getelementptr i8, ptr %37, i64 4
  %40 = getelementptr i8, ptr %37, i64 16
  %41 = getelementptr i8, ptr %37, i64 8
  %42 = getelementptr i8, ptr %37, i64 20
  br label %43
43:
  %44 = phi double [ 1.000000e+00, %31 ], [ %70, %48 ]
  %45 = phi double [ 0.000000e+00, %31 ], [ %66, %48 ]
  %46 = phi i64 [ 0, %31 ], [ %47, %48 ]
  %47 = add nuw nsw i64 %46, 1
  switch i64 %46, label %96 [
    i64 0, label %48
    i64 2, label %73
    i64 1, label %72
  ]
48:
  %49 = phi ptr [ %39, %72 ], [ %41, %73 ], [ %37, %43 ]
  %50 = phi double [ %6, %72 ], [ %7, %73 ], [ %5, %43 ]
  %51 = phi double [ %23, %72 ], [ %26, %73 ], [ %20, %43 ]
  %52 = phi ptr [ %40, %72 ], [ %42, %73 ], [ %38, %43 ]
  %53 = load float, ptr %49, align 4
  %54 = fpext float %53 to double
  %55 = fsub double %54, %50
  %56 = fadd double %55, -1.000000e-09
  %57 = fmul double %51, %56
  %58 = load float, ptr %52, align 4
  %59 = fpext float %58 to double
  %60 = fsub double %59, %50
  %61 = fadd double %60, 1.000000e-09
  %62 = fmul double %51, %61
  %63 = fcmp olt double %62, %57
  %64 = select i1 %63, double %62, double %57
  %65 = fcmp ogt double %64, %45
  %66 = select i1 %65, double %64, double %45
  %67 = fcmp ogt double %62, %57
  %68 = select i1 %67, double %62, double %57
  %69 = fcmp olt double %68, %44
  %70 = select i1 %69, double %68, double %44
  %71 = icmp eq i64 %47, 3
  br i1 %71, label %97, label %43
72:
  br label %48
73:
  br label %48
74:
  %75 = icmp slt i64 %35, %3
  br i1 %75, label %76, label %81
76:
  %77 = shl nsw i64 %35, 1
  store i64 %77, ptr %34, align 8
  %78 = or disjoint i64 %77, 1
  %79 = getelementptr i64, ptr %12, i64 %32
  store i64 %78, ptr %79, align 8
  %80 = add nsw i64 %32, 1
  br label %93
81:
  br i1 %17, label %85, label %82
82:
  %83 = sub nsw i64 %35, %3
  %84 = mul nsw i64 %83, %4
  br label %99
85:
  %86 = phi i64 [ %28, %81 ], [ %233, %229 ]
  %87 = phi i64 [ %29, %81 ], [ %234, %229 ]
  %88 = icmp eq i64 %33, 0
  br i1 %88, label %89, label %27
89:
  %90 = phi i64 [ %28, %93 ], [ %86, %85 ]
  %91 = phi i64 [ %29, %93 ], [ %87, %85 ]
  store i64 %90, ptr %0, align 8
  %92 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store i64 %91, ptr %92, align 8
  ret void
93:
  %94 = phi i64 [ %80, %76 ], [ %33, %97 ]
  %95 = icmp eq i64 %94, 0
  br i1 %95, label %89, label %31
96:
  unreachable
97:
  %98 = fcmp ugt double %66, %70
  br i1 %98, label %93, label %74
99:
  %100 = phi i64 [ %234, %229 ], [ %29, %82 ]
  %101 = phi i64 [ %233, %229 ], [ %28, %82 ]
  %102 = phi i64 [ %104, %229 ], [ %16, %82 ]
  %103 = phi i64 [ %105, %229 ], [ %84, %82 ]
  %104 = add nsw i64 %102, -1
  %105 = add i64 %103, 1
  %106 = mul i64 %103, 36
  %107 = getelementptr i8, ptr %1, i64 %106
  %108 = load float, ptr %107, align 4
  %109 = fpext float %108 to double
  %110 = getelementptr i8, ptr %107, i64 4
  %111 = load float, ptr %110, align 4
  %112 = fpext float %111 to double
  %113 = getelementptr i8, ptr %107, i64 8
  %114 = load float, ptr %113, align 4
  %115 = fpext float %114 to double
  %116 = fsub double %5, %109
  %117 = fsub double %6, %112
  %118 = fsub double %7, %115
  %119 = getelementptr i8, ptr %107, i64 12
  %120 = load float, ptr %119, align 4
  %121 = fpext float %120 to double
  %122 = getelementptr i8, ptr %107, i64 16
  %123 = load float, ptr %122, align 4
  %124 = fpext float %123 to double
  %125 = getelementptr i8, ptr %107, i64 20
  %126 = load float, ptr %125, align 4
  %127 = fpext float %126 to double
  %128 = fsub double %5, %121
  %129 = fsub double %6, %124
  %130 = fsub double %7, %127
  %131 = getelementptr i8, ptr %107, i64 24
  %132 = load float, ptr %131, align 4
  %133 = fpext float %132 to double
  %134 = getelementptr i8, ptr %107, i64 28
  %135 = load float, ptr %134, align 4
  %136 = fpext float %135 to double
  %137 = getelementptr i8, ptr %107, i64 32
  %138 = load float, ptr %137, align 4
  %139 = fpext float %138 to double
  %140 = fsub double %5, %133
  %141 = fsub double %6, %136
  %142 = fsub double %7, %139
  %143 = fsub double %116, %128
  %144 = fsub double %117, %129
  %145 = fsub double %118, %130
  %146 = fsub double %116, %140
  %147 = fsub double %117, %141
  %148 = fsub double %118, %142
  %149 = fmul double %144, %148
  %150 = fmul double %145, %147
  %151 = fsub double %149, %150
  %152 = fmul double %145, %146
  %153 = fmul double %143, %148
  %154 = fsub double %152, %153
  %155 = fmul double %143, %147
  %156 = fmul double %144, %146
  %157 = fsub double %155, %156
  %158 = fmul double %13, %151
  %159 = fmul double %14, %154
  %160 = fadd double %158, %159
  %161 = fmul double %15, %157
  %162 = fadd double %161, %160
  %163 = fcmp oeq double %162, 0.000000e+00
  br i1 %163, label %229, label %164
164:
  %165 = fmul double %116, %151
  %166 = fmul double %117, %154
  %167 = fadd double %165, %166
  %168 = fmul double %118, %157
  %169 = fadd double %168, %167
  %170 = fneg double %169
  %171 = fdiv double %170, %162
  %172 = fcmp ult double %171, 0.000000e+00
  %173 = fcmp ugt double %171, 1.000000e+00
  %174 = or i1 %172, %173
  br i1 %174, label %229, label %175
175:
  %176 = fmul double %117, %130
  %177 = fmul double %118, %129
  %178 = fsub double %176, %177
  %179 = fmul double %118, %128
  %180 = fmul double %116, %130
  %181 = fsub double %179, %180
  %182 = fmul double %116, %129
  %183 = fmul double %117, %128
  %184 = fsub double %182, %183
  %185 = fmul double %13, %178
  %186 = fmul double %14, %181
  %187 = fadd double %185, %186
  %188 = fmul double %15, %184
  %189 = fadd double %188, %187
  %190 = fdiv double %189, %162
  %191 = fmul double %129, %142
  %192 = fmul double %130, %141
  %193 = fsub double %191, %192
  %194 = fmul double %130, %140
  %195 = fmul double %128, %142
  %196 = fsub double %194, %195
  %197 = fmul double %128, %141
  %198 = fmul double %129, %140
  %199 = fsub double %197, %198
  %200 = fmul double %13, %193
  %201 = fmul double %14, %196
  %202 = fadd double %200, %201
  %203 = fmul double %15, %199
  %204 = fadd double %203, %202
  %205 = fdiv double %204, %162
  %206 = fmul double %118, %141
  %207 = fmul double %117, %142
  %208 = fsub double %206, %207
  %209 = fmul double %116, %142
  %210 = fmul double %118, %140
  %211 = fsub double %209, %210
  %212 = fmul double %117, %140
  %213 = fmul double %116, %141
  %214 = fsub double %212, %213
  %215 = fmul double %13, %208
  %216 = fmul double %14, %211
  %217 = fadd double %215, %216
  %218 = fmul double %15, %214
  %219 = fadd double %218, %217
  %220 = fdiv double %219, %162
  %221 = fcmp olt double %205, %190
  %222 = select i1 %221, double %205, double %190
  %223 = fcmp olt double %220, %222
  %224 = select i1 %223, double %220, double %222
  %225 = fcmp olt double %224, -1.000000e-09
  br i1 %225, label %229, label %226
226:
  %227 = fcmp ogt double %162, 0.000000e+00
  %228 = select i1 %227, i64 1, i64 -1
  br label %229
229:
  %230 = phi i64 [ %228, %226 ], [ 0, %99 ], [ 0, %164 ], [ 0, %175 ]
  %231 = icmp ne i64 %230, 0
  %232 = zext i1 %231 to i64
  %233 = add nsw i64 %101, %232
  %234 = add nsw i64 %230, %100
  %235 = icmp sgt i64 %102, 1
  br i1 %235, label %99, label %85
}
define i64 @crossing_counts(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = alloca [2 x i64], align 8
  %5 = inttoptr i64 %0 to ptr
  %6 = load i64, ptr %5, align 8
  %7 = add i64 %0, 8
  %8 = inttoptr i64 %7 to ptr
  %9 = load i64, ptr %8, align 8
  %10 = add i64 %0, 16
  %11 = inttoptr i64 %10 to ptr
  %12 = load i64, ptr %11, align 8
  %13 = add i64 %0, 24
  %14 = inttoptr i64 %13 to ptr
  %15 = load i64, ptr %14, align 8
  %16 = add i64 %0, 32
  %17 = inttoptr i64 %16 to ptr
  %18 = load i64, ptr %17, align 8
  %19 = add i64 %0, 40
  %20 = inttoptr i64 %19 to ptr
  %21 = load i64, ptr %20, align 8
  %22 = add i64 %0, 48
  %23 = inttoptr i64 %22 to ptr
  %24 = load i64, ptr %23, align 8
  %25 = add i64 %0, 56
  %26 = inttoptr i64 %25 to ptr
  %27 = load i64, ptr %26, align 8
  %28 = add i64 %0, 64
  %29 = inttoptr i64 %28 to ptr
  %30 = load i64, ptr %29, align 8
  %31 = inttoptr i64 %6 to ptr
  %32 = inttoptr i64 %9 to ptr
  %33 = inttoptr i64 %24 to ptr
  %34 = inttoptr i64 %27 to ptr
  %35 = inttoptr i64 %30 to ptr
  %36 = getelementptr inbounds nuw i8, ptr %4, i64 8
  %37 = add nsw i64 %1, 1
  %38 = mul nsw i64 %21, %37
  %39 = tail call i64 @llvm.smin.i64(i64 %18, i64 %38)
  %40 = mul nsw i64 %21, %1
  %41 = sub i64 %39, %40
  %42 = icmp slt i64 %41, 1
  br i1 %42, label %69, label %43
43:
  %44 = phi i64 [ %61, %43 ], [ %40, %3 ]
  %45 = phi i64 [ %62, %43 ], [ %41, %3 ]
  %46 = mul nsw i64 %44, 3
  %47 = getelementptr double, ptr %33, i64 %46
  %48 = load double, ptr %47, align 8
  %49 = add nsw i64 %46, 1
  %50 = getelementptr double, ptr %33, i64 %49
  %51 = load double, ptr %50, align 8
  %52 = add nsw i64 %46, 2
  %53 = getelementptr double, ptr %33, i64 %52
  %54 = load double, ptr %53, align 8
  %55 = getelementptr double, ptr %34, i64 %52
  %56 = load double, ptr %55, align 8
  %57 = getelementptr double, ptr %34, i64 %49
  %58 = load double, ptr %57, align 8
  %59 = getelementptr double, ptr %34, i64 %46
  %60 = load double, ptr %59, align 8
  call void @llvm.memset.p0.i64(ptr align 8 %4, i8 0, i64 16, i1 false)
  call fastcc void @routine.1(ptr %4, ptr %31, ptr %32, i64 %12, i64 %15, double %48, double %51, double %54, double %60, double %58, double %56)
  %61 = add i64 %44, 1
  %62 = add nsw i64 %45, -1
  %63 = load i64, ptr %36, align 8
  %64 = load i64, ptr %4, align 8
  %65 = shl i64 %44, 4
  %66 = getelementptr i8, ptr %35, i64 %65
  store i64 %64, ptr %66, align 8
  %67 = getelementptr i8, ptr %66, i64 8
  store i64 %63, ptr %67, align 8
  %68 = icmp samesign ugt i64 %45, 1
  br i1 %68, label %43, label %69
69:
  ret i64 0
}
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
