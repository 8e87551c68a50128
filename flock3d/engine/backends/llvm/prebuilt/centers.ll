; Generated from kernels/centers.py by `python -m kernels`. Do not edit.
declare double @llvm.sqrt.f64(double)
declare <8 x float> @llvm.rint.v8f32(<8 x float>)
declare double @llvm.fabs.f64(double)
define i64 @find_center(i64 %0, i64 %1, i64 %2) nounwind {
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
  %21 = inttoptr i64 %5 to ptr
  %22 = inttoptr i64 %11 to ptr
  %23 = inttoptr i64 %17 to ptr
  %24 = mul nsw i64 %8, %1
  %25 = getelementptr float, ptr %21, i64 %24
  %26 = icmp slt i64 %14, 1
  br i1 %26, label %240, label %193
27:
  %28 = phi double [ %195, %193 ], [ %231, %209 ]
  %29 = add nsw i64 %203, %194
  %30 = icmp eq i64 %14, %197
  br i1 %30, label %233, label %193
31:
  %32 = fptrunc double %236 to float
  %33 = insertelement <8 x float> poison, float %32, i64 0
  %34 = shufflevector <8 x float> %33, <8 x float> poison, <8 x i32> zeroinitializer
  %35 = insertelement <8 x float> poison, float %238, i64 0
  %36 = shufflevector <8 x float> %35, <8 x float> poison, <8 x i32> zeroinitializer
  br label %100
37:
  %38 = phi double [ %102, %100 ], [ %149, %131 ]
  %39 = phi double [ %101, %100 ], [ %159, %131 ]
  %40 = icmp eq i64 %14, %104
  br i1 %40, label %41, label %100
41:
  %42 = phi double [ 0.000000e+00, %240 ], [ %236, %37 ]
  %43 = phi float [ %242, %240 ], [ %238, %37 ]
  %44 = phi double [ 0.000000e+00, %240 ], [ %38, %37 ]
  %45 = phi double [ 0.000000e+00, %240 ], [ %39, %37 ]
  %46 = fpext float %43 to double
  %47 = fmul double %45, %45
  %48 = fmul double %44, %44
  %49 = fadd double %48, %47
  %50 = tail call double @llvm.sqrt.f64(double %49)
  %51 = fcmp oeq double %49, 0.000000e+00
  br i1 %51, label %188, label %52
52:
  %53 = tail call double @llvm.fabs.f64(double %44)
  %54 = tail call double @llvm.fabs.f64(double %45)
  %55 = fcmp ogt double %53, %54
  %56 = fcmp ogt double %45, 0.000000e+00
  %57 = select i1 %56, double 0.000000e+00, double 2.000000e+00
  %58 = select i1 %55, double 1.000000e+00, double %57
  %59 = fcmp ult double %44, 0.000000e+00
  %60 = fneg double %58
  %61 = select i1 %59, double %60, double %58
  %62 = fmul double %61, 0x401921FB54442D18
  %63 = fmul double %62, 2.500000e-01
  br label %94
64:
  %65 = add nsw i64 %96, -1
  %66 = fmul double %95, %85
  %67 = fmul double %44, %92
  %68 = fmul double %45, %66
  %69 = fsub double %67, %68
  %70 = fdiv double %69, %50
  %71 = fadd double %95, %70
  %72 = icmp samesign ugt i64 %96, 1
  br i1 %72, label %94, label %188
73:
  %74 = phi double [ %99, %94 ], [ %85, %73 ]
  %75 = phi double [ %99, %94 ], [ %92, %73 ]
  %76 = phi i64 [ 9, %94 ], [ %77, %73 ]
  %77 = add nsw i64 %76, -1
  %78 = shl nsw i64 %76, 1
  %79 = fmul double %97, %74
  %80 = or disjoint i64 %78, 1
  %81 = mul nsw i64 %80, %78
  %82 = sitofp i64 %81 to double
  %83 = fdiv double 1.000000e+00, %82
  %84 = fmul double %79, %83
  %85 = fsub double 1.000000e+00, %84
  %86 = fmul double %97, %75
  %87 = add nsw i64 %78, -1
  %88 = mul nsw i64 %87, %78
  %89 = sitofp i64 %88 to double
  %90 = fdiv double 1.000000e+00, %89
  %91 = fmul double %86, %90
  %92 = fsub double 1.000000e+00, %91
  %93 = icmp samesign ugt i64 %76, 1
  br i1 %93, label %73, label %64
94:
  %95 = phi double [ %63, %52 ], [ %71, %64 ]
  %96 = phi i64 [ 4, %52 ], [ %65, %64 ]
  %97 = fmul double %95, %95
  %98 = fmul double %95, 0.000000e+00
  %99 = fadd double %98, 1.000000e+00
  br label %73
100:
  %101 = phi double [ 0.000000e+00, %31 ], [ %39, %37 ]
  %102 = phi double [ 0.000000e+00, %31 ], [ %38, %37 ]
  %103 = phi i64 [ 0, %31 ], [ %104, %37 ]
  %104 = add nuw nsw i64 %103, 1
  %105 = shl i64 %103, 4
  %106 = getelementptr i8, ptr %22, i64 %105
  %107 = load i64, ptr %106, align 8
  %108 = getelementptr i8, ptr %106, i64 8
  %109 = load i64, ptr %108, align 8
  %110 = sub i64 %109, %107
  %111 = add nuw i64 %110, 7
  %112 = lshr i64 %111, 3
  %113 = icmp slt i64 %110, 1
  %114 = icmp eq i64 %112, 0
  %115 = select i1 %113, i1 true, i1 %114
  br i1 %115, label %37, label %116
116:
  %117 = phi double [ %159, %131 ], [ %101, %100 ]
  %118 = phi double [ %149, %131 ], [ %102, %100 ]
  %119 = phi i64 [ %132, %131 ], [ %112, %100 ]
  %120 = phi i64 [ %133, %131 ], [ %107, %100 ]
  %121 = getelementptr float, ptr %25, i64 %120
  %122 = load <8 x float>, ptr %121, align 4
  %123 = fsub <8 x float> %122, %34
  %124 = fdiv <8 x float> %123, %36
  %125 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %124)
  %126 = fsub <8 x float> %124, %125
  %127 = fmul <8 x float> %126, splat (float 0x401921FB60000000)
  %128 = fmul <8 x float> %127, %127
  %129 = fmul <8 x float> %127, zeroinitializer
  %130 = fadd <8 x float> %129, splat (float 1.000000e+00)
  br label %161
131:
  %132 = add nsw i64 %119, -1
  %133 = add i64 %120, 8
  %134 = fmul <8 x float> %127, %176
  %135 = sub nsw i64 %109, %120
  %136 = trunc i64 %135 to i32
  %137 = insertelement <8 x i32> poison, i32 %136, i64 0
  %138 = shufflevector <8 x i32> %137, <8 x i32> poison, <8 x i32> zeroinitializer
  %139 = icmp sgt <8 x i32> %138, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %140 = select <8 x i1> %139, <8 x float> %134, <8 x float> zeroinitializer
  %141 = shufflevector <8 x float> %140, <8 x float> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %142 = fadd <8 x float> %140, %141
  %143 = shufflevector <8 x float> %142, <8 x float> poison, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>
  %144 = fadd <8 x float> %142, %143
  %145 = shufflevector <8 x float> %144, <8 x float> poison, <8 x i32> <i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %146 = fadd <8 x float> %144, %145
  %147 = extractelement <8 x float> %146, i64 0
  %148 = fpext float %147 to double
  %149 = fadd double %118, %148
  %150 = select <8 x i1> %139, <8 x float> %186, <8 x float> zeroinitializer
  %151 = shufflevector <8 x float> %150, <8 x float> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %152 = fadd <8 x float> %150, %151
  %153 = shufflevector <8 x float> %152, <8 x float> poison, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>
  %154 = fadd <8 x float> %152, %153
  %155 = shufflevector <8 x float> %154, <8 x float> poison, <8 x i32> <i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %156 = fadd <8 x float> %154, %155
  %157 = extractelement <8 x float> %156, i64 0
  %158 = fpext float %157 to double
  %159 = fadd double %117, %158
  %160 = icmp sgt i64 %119, 1
  br i1 %160, label %116, label %37
161:
  %162 = phi <8 x float> [ %130, %116 ], [ %186, %161 ]
  %163 = phi <8 x float> [ %130, %116 ], [ %176, %161 ]
  %164 = phi i64 [ 9, %116 ], [ %165, %161 ]
  %165 = add nsw i64 %164, -1
  %166 = shl nsw i64 %164, 1
  %167 = fmul <8 x float> %128, %163
  %168 = or disjoint i64 %166, 1
  %169 = mul nsw i64 %168, %166
  %170 = sitofp i64 %169 to double
  %171 = fdiv double 1.000000e+00, %170
  %172 = fptrunc double %171 to float
  %173 = insertelement <8 x float> poison, float %172, i64 0
  %174 = shufflevector <8 x float> %173, <8 x float> poison, <8 x i32> zeroinitializer
  %175 = fmul <8 x float> %167, %174
  %176 = fsub <8 x float> splat (float 1.000000e+00), %175
  %177 = fmul <8 x float> %128, %162
  %178 = add nsw i64 %166, -1
  %179 = mul nsw i64 %178, %166
  %180 = sitofp i64 %179 to double
  %181 = fdiv double 1.000000e+00, %180
  %182 = fptrunc double %181 to float
  %183 = insertelement <8 x float> poison, float %182, i64 0
  %184 = shufflevector <8 x float> %183, <8 x float> poison, <8 x i32> zeroinitializer
  %185 = fmul <8 x float> %177, %184
  %186 = fsub <8 x float> splat (float 1.000000e+00), %185
  %187 = icmp samesign ugt i64 %164, 1
  br i1 %187, label %161, label %131
188:
  %189 = phi double [ 0.000000e+00, %41 ], [ %71, %64 ]
  %190 = fdiv double %189, 0x401921FB54442D18
  %191 = fmul double %190, %46
  %192 = fadd double %42, %191
  br label %244
193:
  %194 = phi i64 [ %29, %27 ], [ 0, %3 ]
  %195 = phi double [ %28, %27 ], [ 0.000000e+00, %3 ]
  %196 = phi i64 [ %197, %27 ], [ 0, %3 ]
  %197 = add nuw nsw i64 %196, 1
  %198 = shl i64 %196, 4
  %199 = getelementptr i8, ptr %22, i64 %198
  %200 = load i64, ptr %199, align 8
  %201 = getelementptr i8, ptr %199, i64 8
  %202 = load i64, ptr %201, align 8
  %203 = sub i64 %202, %200
  %204 = add nuw i64 %203, 7
  %205 = lshr i64 %204, 3
  %206 = icmp slt i64 %203, 1
  %207 = icmp eq i64 %205, 0
  %208 = select i1 %206, i1 true, i1 %207
  br i1 %208, label %27, label %209
209:
  %210 = phi double [ %231, %209 ], [ %195, %193 ]
  %211 = phi i64 [ %213, %209 ], [ %205, %193 ]
  %212 = phi i64 [ %214, %209 ], [ %200, %193 ]
  %213 = add nsw i64 %211, -1
  %214 = add i64 %212, 8
  %215 = sub nsw i64 %202, %212
  %216 = trunc i64 %215 to i32
  %217 = insertelement <8 x i32> poison, i32 %216, i64 0
  %218 = shufflevector <8 x i32> %217, <8 x i32> poison, <8 x i32> zeroinitializer
  %219 = icmp sgt <8 x i32> %218, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %220 = getelementptr float, ptr %25, i64 %212
  %221 = load <8 x float>, ptr %220, align 4
  %222 = select <8 x i1> %219, <8 x float> %221, <8 x float> zeroinitializer
  %223 = shufflevector <8 x float> %222, <8 x float> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %224 = fadd <8 x float> %222, %223
  %225 = shufflevector <8 x float> %224, <8 x float> poison, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>
  %226 = fadd <8 x float> %224, %225
  %227 = shufflevector <8 x float> %226, <8 x float> poison, <8 x i32> <i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %228 = fadd <8 x float> %226, %227
  %229 = extractelement <8 x float> %228, i64 0
  %230 = fpext float %229 to double
  %231 = fadd double %210, %230
  %232 = icmp samesign ugt i64 %211, 1
  br i1 %232, label %209, label %27
233:
  %234 = tail call i64 @llvm.smax.i64(i64 %29, i64 1)
  %235 = uitofp nneg i64 %234 to double
  %236 = fdiv double %28, %235
  %237 = getelementptr float, ptr %23, i64 %1
  %238 = load float, ptr %237, align 4
  %239 = fcmp ogt float %238, 0.000000e+00
  br i1 %239, label %31, label %244
240:
  %241 = getelementptr float, ptr %23, i64 %1
  %242 = load float, ptr %241, align 4
  %243 = fcmp ogt float %242, 0.000000e+00
  br i1 %243, label %41, label %244
244:
  %245 = phi double [ %192, %188 ], [ %236, %233 ], [ 0.000000e+00, %240 ]
  %246 = inttoptr i64 %20 to ptr
  %247 = fptrunc double %245 to float
  %248 = bitcast float %247 to i32
  %249 = sext i32 %248 to i64
  %250 = getelementptr i64, ptr %246, i64 %1
  store i64 %249, ptr %250, align 8
  ret i64 0
}
declare i64 @llvm.smax.i64(i64, i64)
