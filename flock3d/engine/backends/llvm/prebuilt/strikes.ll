; Generated from kernels/strikes.py by `python -m kernels`. Do not edit.
declare double @llvm.rint.f64(double)
define i64 @log_strikes(i64 %0, i64 %1, i64 %2) nounwind {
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
  %15 = add i64 %0, 40
  %16 = inttoptr i64 %15 to ptr
  %17 = load i64, ptr %16, align 8
  %18 = add i64 %0, 48
  %19 = inttoptr i64 %18 to ptr
  %20 = load double, ptr %19, align 8
  %21 = add i64 %0, 56
  %22 = inttoptr i64 %21 to ptr
  %23 = load i64, ptr %22, align 8
  %24 = add i64 %0, 64
  %25 = inttoptr i64 %24 to ptr
  %26 = load i64, ptr %25, align 8
  %27 = add i64 %0, 72
  %28 = inttoptr i64 %27 to ptr
  %29 = load i64, ptr %28, align 8
  %30 = add i64 %0, 80
  %31 = inttoptr i64 %30 to ptr
  %32 = load i64, ptr %31, align 8
  %33 = add i64 %0, 88
  %34 = inttoptr i64 %33 to ptr
  %35 = load i64, ptr %34, align 8
  %36 = add i64 %0, 96
  %37 = inttoptr i64 %36 to ptr
  %38 = load i64, ptr %37, align 8
  %39 = add i64 %0, 104
  %40 = inttoptr i64 %39 to ptr
  %41 = load i64, ptr %40, align 8
  %42 = add i64 %0, 112
  %43 = inttoptr i64 %42 to ptr
  %44 = load i64, ptr %43, align 8
  %45 = add i64 %0, 120
  %46 = inttoptr i64 %45 to ptr
  %47 = load i64, ptr %46, align 8
  %48 = add i64 %0, 128
  %49 = inttoptr i64 %48 to ptr
  %50 = load i64, ptr %49, align 8
  %51 = add i64 %0, 136
  %52 = inttoptr i64 %51 to ptr
  %53 = load i64, ptr %52, align 8
  %54 = inttoptr i64 %5 to ptr
  %55 = inttoptr i64 %14 to ptr
  %56 = inttoptr i64 %23 to ptr
  %57 = inttoptr i64 %26 to ptr
  %58 = inttoptr i64 %29 to ptr
  %59 = inttoptr i64 %32 to ptr
  %60 = inttoptr i64 %35 to ptr
  %61 = inttoptr i64 %38 to ptr
  %62 = inttoptr i64 %41 to ptr
  %63 = inttoptr i64 %50 to ptr
  %64 = load i64, ptr %63, align 8
  %65 = sub i64 %11, %8
  %66 = tail call i64 @llvm.smax.i64(i64 %65, i64 0)
  %67 = icmp slt i64 %65, 1
  br i1 %67, label %320, label %68
68:
  %69 = add i64 %0, 32
  %70 = inttoptr i64 %69 to ptr
  %71 = load i64, ptr %70, align 8
  %72 = freeze i64 %71
  %73 = icmp sgt i64 %72, 0
  %74 = shl nsw i64 %44, 1
  %75 = getelementptr inbounds nuw i8, ptr %54, i64 56
  %76 = getelementptr inbounds nuw i8, ptr %54, i64 24
  %77 = getelementptr i8, ptr %54, i64 32
  %78 = getelementptr i8, ptr %54, i64 8
  %79 = getelementptr i8, ptr %54, i64 40
  %80 = getelementptr i8, ptr %54, i64 16
  %81 = shl i64 %44, 3
  br i1 %73, label %82, label %274
82:
  %83 = phi i64 [ %103, %102 ], [ %64, %68 ]
  %84 = phi i64 [ %87, %102 ], [ %8, %68 ]
  %85 = phi i64 [ %86, %102 ], [ %66, %68 ]
  %86 = add nsw i64 %85, -1
  %87 = add i64 %84, 1
  %88 = getelementptr i32, ptr %59, i64 %84
  %89 = load i32, ptr %88, align 4
  %90 = getelementptr i32, ptr %58, i64 %84
  %91 = load i32, ptr %90, align 4
  %92 = icmp sgt i32 %89, %91
  br i1 %92, label %93, label %102
93:
  %94 = getelementptr float, ptr %60, i64 %84
  %95 = add nsw i64 %84, %44
  %96 = getelementptr float, ptr %60, i64 %95
  %97 = add nsw i64 %84, %74
  %98 = getelementptr float, ptr %60, i64 %97
  %99 = getelementptr float, ptr %61, i64 %84
  %100 = getelementptr float, ptr %61, i64 %95
  %101 = getelementptr float, ptr %61, i64 %97
  br label %105
102:
  %103 = phi i64 [ %273, %240 ], [ %83, %82 ]
  %104 = icmp sgt i64 %85, 1
  br i1 %104, label %82, label %320
105:
  %106 = phi i64 [ 0, %93 ], [ %223, %221 ]
  %107 = phi double [ 0x7FF0000000000000, %93 ], [ %222, %221 ]
  %108 = phi i64 [ 0, %93 ], [ %109, %221 ]
  %109 = add nuw nsw i64 %108, 1
  %110 = shl i64 %108, 4
  %111 = getelementptr i8, ptr %55, i64 %110
  %112 = load i64, ptr %111, align 8
  %113 = getelementptr i8, ptr %111, i64 8
  %114 = load i64, ptr %113, align 8
  %115 = sub i64 %114, %112
  %116 = icmp slt i64 %115, 1
  br i1 %116, label %221, label %225
117:
  %118 = phi i64 [ %106, %225 ], [ %219, %216 ]
  %119 = phi double [ %107, %225 ], [ %218, %216 ]
  %120 = phi i64 [ %115, %225 ], [ %122, %216 ]
  %121 = phi i64 [ %112, %225 ], [ %123, %216 ]
  %122 = add nsw i64 %120, -1
  %123 = add i64 %121, 1
  %124 = getelementptr float, ptr %60, i64 %121
  %125 = load float, ptr %124, align 4
  %126 = fpext float %125 to double
  %127 = add nsw i64 %121, %44
  %128 = getelementptr float, ptr %60, i64 %127
  %129 = load float, ptr %128, align 4
  %130 = fpext float %129 to double
  %131 = add nsw i64 %121, %74
  %132 = getelementptr float, ptr %60, i64 %131
  %133 = load float, ptr %132, align 4
  %134 = fpext float %133 to double
  %135 = fsub double %126, %227
  %136 = fsub double %130, %229
  %137 = fsub double %134, %231
  br i1 %233, label %160, label %138
138:
  %139 = load double, ptr %76, align 8
  %140 = load double, ptr %54, align 8
  %141 = fsub double %139, %140
  %142 = fdiv double %135, %141
  %143 = tail call double @llvm.rint.f64(double %142)
  %144 = fmul double %141, %143
  %145 = fsub double %135, %144
  %146 = load double, ptr %77, align 8
  %147 = load double, ptr %78, align 8
  %148 = fsub double %146, %147
  %149 = fdiv double %136, %148
  %150 = tail call double @llvm.rint.f64(double %149)
  %151 = fmul double %148, %150
  %152 = fsub double %136, %151
  %153 = load double, ptr %79, align 8
  %154 = load double, ptr %80, align 8
  %155 = fsub double %153, %154
  %156 = fdiv double %137, %155
  %157 = tail call double @llvm.rint.f64(double %156)
  %158 = fmul double %155, %157
  %159 = fsub double %137, %158
  br label %160
160:
  %161 = phi double [ %145, %138 ], [ %135, %117 ]
  %162 = phi double [ %152, %138 ], [ %136, %117 ]
  %163 = phi double [ %159, %138 ], [ %137, %117 ]
  %164 = getelementptr float, ptr %61, i64 %121
  %165 = load float, ptr %164, align 4
  %166 = fpext float %165 to double
  %167 = getelementptr float, ptr %61, i64 %127
  %168 = load float, ptr %167, align 4
  %169 = fpext float %168 to double
  %170 = getelementptr float, ptr %61, i64 %131
  %171 = load float, ptr %170, align 4
  %172 = fpext float %171 to double
  %173 = fsub double %235, %166
  %174 = fsub double %237, %169
  %175 = fsub double %239, %172
  %176 = fmul double %20, %173
  %177 = fmul double %20, %174
  %178 = fmul double %20, %175
  %179 = fmul double %161, %176
  %180 = fmul double %162, %177
  %181 = fadd double %179, %180
  %182 = fmul double %163, %178
  %183 = fadd double %181, %182
  %184 = fmul double %176, %176
  %185 = fmul double %177, %177
  %186 = fadd double %184, %185
  %187 = fmul double %178, %178
  %188 = fadd double %186, %187
  %189 = fadd double %188, 1.000000e-300
  %190 = fdiv double %183, %189
  %191 = fcmp olt double %190, 0.000000e+00
  %192 = select i1 %191, double 0.000000e+00, double %190
  %193 = fcmp ogt double %192, 1.000000e+00
  %194 = fneg double %192
  %195 = select i1 %193, double -1.000000e+00, double %194
  %196 = fmul double %176, %195
  %197 = fadd double %161, %196
  %198 = fmul double %177, %195
  %199 = fadd double %162, %198
  %200 = fmul double %178, %195
  %201 = fadd double %163, %200
  %202 = fmul double %197, %197
  %203 = fmul double %199, %199
  %204 = fadd double %202, %203
  %205 = fmul double %201, %201
  %206 = fadd double %205, %204
  %207 = fcmp une double %206, %119
  br i1 %207, label %214, label %208
208:
  %209 = getelementptr i32, ptr %56, i64 %118
  %210 = load i32, ptr %209, align 4
  %211 = getelementptr i32, ptr %56, i64 %121
  %212 = load i32, ptr %211, align 4
  %213 = icmp slt i32 %212, %210
  br label %216
214:
  %215 = fcmp olt double %206, %119
  br label %216
216:
  %217 = phi i1 [ %215, %214 ], [ %213, %208 ]
  %218 = select i1 %217, double %206, double %119
  %219 = select i1 %217, i64 %121, i64 %118
  %220 = icmp samesign ugt i64 %120, 1
  br i1 %220, label %117, label %221
221:
  %222 = phi double [ %107, %105 ], [ %218, %216 ]
  %223 = phi i64 [ %106, %105 ], [ %219, %216 ]
  %224 = icmp eq i64 %72, %109
  br i1 %224, label %240, label %105
225:
  %226 = load float, ptr %94, align 4
  %227 = fpext float %226 to double
  %228 = load float, ptr %96, align 4
  %229 = fpext float %228 to double
  %230 = load float, ptr %98, align 4
  %231 = fpext float %230 to double
  %232 = load i64, ptr %75, align 1
  %233 = icmp eq i64 %232, 0
  %234 = load float, ptr %99, align 4
  %235 = fpext float %234 to double
  %236 = load float, ptr %100, align 4
  %237 = fpext float %236 to double
  %238 = load float, ptr %101, align 4
  %239 = fpext float %238 to double
  br label %117
240:
  %241 = shl i64 %83, 6
  %242 = add i64 %241, %47
  %243 = inttoptr i64 %242 to ptr
  store i64 %17, ptr %243, align 1
  %244 = getelementptr i32, ptr %56, i64 %84
  %245 = load i32, ptr %244, align 4
  %246 = getelementptr i32, ptr %57, i64 %84
  %247 = load i32, ptr %246, align 4
  %248 = sext i32 %245 to i64
  %249 = getelementptr inbounds nuw i8, ptr %243, i64 16
  store i64 %248, ptr %249, align 1
  %250 = sext i32 %247 to i64
  %251 = getelementptr inbounds nuw i8, ptr %243, i64 8
  store i64 %250, ptr %251, align 1
  %252 = getelementptr i32, ptr %56, i64 %223
  %253 = load i32, ptr %252, align 4
  %254 = getelementptr i32, ptr %57, i64 %223
  %255 = load i32, ptr %254, align 4
  %256 = sext i32 %253 to i64
  %257 = getelementptr inbounds nuw i8, ptr %243, i64 32
  store i64 %256, ptr %257, align 1
  %258 = sext i32 %255 to i64
  %259 = getelementptr inbounds nuw i8, ptr %243, i64 24
  store i64 %258, ptr %259, align 1
  %260 = getelementptr float, ptr %62, i64 %223
  %261 = getelementptr i8, ptr %260, i64 %81
  %262 = load float, ptr %261, align 4
  %263 = fpext float %262 to double
  %264 = getelementptr float, ptr %260, i64 %44
  %265 = load float, ptr %264, align 4
  %266 = fpext float %265 to double
  %267 = load float, ptr %260, align 4
  %268 = fpext float %267 to double
  %269 = getelementptr inbounds nuw i8, ptr %243, i64 40
  store double %268, ptr %269, align 1
  %270 = getelementptr inbounds nuw i8, ptr %243, i64 48
  store double %266, ptr %270, align 1
  %271 = getelementptr inbounds nuw i8, ptr %243, i64 56
  store double %263, ptr %271, align 1
  %272 = load i64, ptr %63, align 8
  %273 = add nsw i64 %272, 1
  store i64 %273, ptr %63, align 8
  br label %102
274:
  %275 = getelementptr i8, ptr %62, i64 %81
  %276 = getelementptr float, ptr %62, i64 %44
  br label %309
277:
  %278 = shl i64 %310, 6
  %279 = add i64 %278, %47
  %280 = inttoptr i64 %279 to ptr
  store i64 %17, ptr %280, align 1
  %281 = getelementptr i32, ptr %56, i64 %311
  %282 = load i32, ptr %281, align 4
  %283 = getelementptr i32, ptr %57, i64 %311
  %284 = load i32, ptr %283, align 4
  %285 = sext i32 %282 to i64
  %286 = getelementptr inbounds nuw i8, ptr %280, i64 16
  store i64 %285, ptr %286, align 1
  %287 = sext i32 %284 to i64
  %288 = getelementptr inbounds nuw i8, ptr %280, i64 8
  store i64 %287, ptr %288, align 1
  %289 = load i32, ptr %56, align 4
  %290 = load i32, ptr %57, align 4
  %291 = sext i32 %289 to i64
  %292 = getelementptr inbounds nuw i8, ptr %280, i64 32
  store i64 %291, ptr %292, align 1
  %293 = sext i32 %290 to i64
  %294 = getelementptr inbounds nuw i8, ptr %280, i64 24
  store i64 %293, ptr %294, align 1
  %295 = load float, ptr %275, align 4
  %296 = fpext float %295 to double
  %297 = load float, ptr %276, align 4
  %298 = fpext float %297 to double
  %299 = load float, ptr %62, align 4
  %300 = fpext float %299 to double
  %301 = getelementptr inbounds nuw i8, ptr %280, i64 40
  store double %300, ptr %301, align 1
  %302 = getelementptr inbounds nuw i8, ptr %280, i64 48
  store double %298, ptr %302, align 1
  %303 = getelementptr inbounds nuw i8, ptr %280, i64 56
  store double %296, ptr %303, align 1
  %304 = load i64, ptr %63, align 8
  %305 = add nsw i64 %304, 1
  store i64 %305, ptr %63, align 8
  br label %306
306:
  %307 = phi i64 [ %310, %309 ], [ %305, %277 ]
  %308 = icmp samesign ugt i64 %312, 1
  br i1 %308, label %309, label %320
309:
  %310 = phi i64 [ %64, %274 ], [ %307, %306 ]
  %311 = phi i64 [ %8, %274 ], [ %314, %306 ]
  %312 = phi i64 [ %66, %274 ], [ %313, %306 ]
  %313 = add nsw i64 %312, -1
  %314 = add i64 %311, 1
  %315 = getelementptr i32, ptr %59, i64 %311
  %316 = load i32, ptr %315, align 4
  %317 = getelementptr i32, ptr %58, i64 %311
  %318 = load i32, ptr %317, align 4
  %319 = icmp sgt i32 %316, %318
  br i1 %319, label %277, label %306
320:
  %321 = phi i64 [ %103, %102 ], [ %64, %3 ], [ %307, %306 ]
  %322 = tail call i64 @llvm.smax.i64(i64 %53, i64 %64)
  %323 = icmp sgt i64 %321, %322
  %324 = zext i1 %323 to i64
  ret i64 %324
}
declare i64 @llvm.smax.i64(i64, i64)
