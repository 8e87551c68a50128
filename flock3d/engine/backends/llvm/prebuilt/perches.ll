; Generated from kernels/perches.py by `python -m kernels`. Do not edit.
declare double @llvm.sqrt.f64(double)
define internal fastcc void @routine.0(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5, double %6, double %7, double %8) unnamed_addr nounwind {
  %10 = alloca double, align 8
  %11 = alloca [2 x i64], align 8
  %12 = alloca double, align 8
  %13 = fsub double %6, %3
  %14 = fsub double %7, %4
  %15 = fsub double %8, %5
  %16 = fmul double %13, %13
  %17 = fmul double %14, %14
  %18 = fadd double %16, %17
  %19 = fmul double %15, %15
  %20 = fadd double %18, %19
  %21 = tail call double @llvm.sqrt.f64(double %20)
  %22 = icmp slt i64 %2, 1
  br i1 %22, label %107, label %212
23:
  %24 = getelementptr inbounds nuw i8, ptr %220, i64 80
  %25 = load i64, ptr %24, align 1
  %26 = icmp eq i64 %25, 0
  br i1 %26, label %109, label %27
27:
  %28 = getelementptr inbounds nuw i8, ptr %220, i64 64
  %29 = load i64, ptr %28, align 1
  %30 = inttoptr i64 %29 to ptr
  %31 = getelementptr inbounds nuw i8, ptr %220, i64 72
  %32 = load i64, ptr %31, align 1
  %33 = inttoptr i64 %32 to ptr
  %34 = getelementptr inbounds nuw i8, ptr %220, i64 88
  %35 = load i64, ptr %34, align 1
  %36 = getelementptr inbounds nuw i8, ptr %220, i64 96
  %37 = load double, ptr %36, align 8
  %38 = getelementptr i8, ptr %220, i64 104
  %39 = load double, ptr %38, align 8
  %40 = getelementptr i8, ptr %220, i64 112
  %41 = load double, ptr %40, align 8
  %42 = fsub double %3, %37
  %43 = fsub double %4, %39
  %44 = fsub double %5, %41
  %45 = getelementptr inbounds nuw i8, ptr %220, i64 192
  %46 = load double, ptr %45, align 8
  %47 = fdiv double 1.000000e+00, %46
  %48 = fmul double %42, %47
  %49 = fmul double %43, %47
  %50 = fmul double %44, %47
  %51 = getelementptr inbounds nuw i8, ptr %220, i64 120
  %52 = load double, ptr %51, align 8
  %53 = getelementptr i8, ptr %220, i64 128
  %54 = load double, ptr %53, align 8
  %55 = getelementptr i8, ptr %220, i64 136
  %56 = load double, ptr %55, align 8
  %57 = fmul double %52, %48
  %58 = fmul double %49, %54
  %59 = fadd double %57, %58
  %60 = fmul double %50, %56
  %61 = fadd double %59, %60
  %62 = getelementptr inbounds nuw i8, ptr %220, i64 144
  %63 = load double, ptr %62, align 8
  %64 = getelementptr i8, ptr %220, i64 152
  %65 = load double, ptr %64, align 8
  %66 = getelementptr i8, ptr %220, i64 160
  %67 = load double, ptr %66, align 8
  %68 = fmul double %48, %63
  %69 = fmul double %49, %65
  %70 = fadd double %68, %69
  %71 = fmul double %50, %67
  %72 = fadd double %70, %71
  %73 = getelementptr inbounds nuw i8, ptr %220, i64 168
  %74 = load double, ptr %73, align 8
  %75 = getelementptr i8, ptr %220, i64 176
  %76 = load double, ptr %75, align 8
  %77 = getelementptr i8, ptr %220, i64 184
  %78 = load double, ptr %77, align 8
  %79 = fmul double %48, %74
  %80 = fmul double %49, %76
  %81 = fadd double %79, %80
  %82 = fmul double %50, %78
  %83 = fadd double %81, %82
  %84 = fsub double %6, %37
  %85 = fmul double %84, %47
  %86 = fmul double %85, %74
  %87 = fsub double %7, %39
  %88 = fmul double %87, %47
  %89 = fmul double %88, %76
  %90 = fadd double %86, %89
  %91 = fsub double %8, %41
  %92 = fmul double %91, %47
  %93 = fmul double %92, %78
  %94 = fadd double %90, %93
  %95 = fmul double %85, %63
  %96 = fmul double %88, %65
  %97 = fadd double %95, %96
  %98 = fmul double %92, %67
  %99 = fadd double %97, %98
  %100 = fmul double %52, %85
  %101 = fmul double %88, %54
  %102 = fadd double %100, %101
  %103 = fmul double %92, %56
  %104 = fadd double %102, %103
  call void @llvm.memset.p0.i64(ptr align 8 %11, i8 0, i64 16, i1 false)
  call fastcc void @routine.2(ptr %11, ptr %30, ptr %33, i64 %25, i64 %35, double %61, double %72, double %83, double %104, double %99, double %94)
  %105 = load i64, ptr %11, align 8
  %106 = icmp eq i64 %105, 0
  br i1 %106, label %109, label %107
107:
  %108 = phi i8 [ 0, %9 ], [ 1, %260 ], [ 0, %208 ], [ 1, %27 ]
  store i8 %108, ptr %0, align 1
  ret void
109:
  %110 = getelementptr inbounds nuw i8, ptr %220, i64 56
  %111 = load i64, ptr %110, align 1
  %112 = icmp slt i64 %111, 1
  br i1 %112, label %208, label %113
113:
  %114 = getelementptr inbounds nuw i8, ptr %220, i64 48
  %115 = load i64, ptr %114, align 1
  br label %249
116:
  %117 = load double, ptr %254, align 8
  %118 = getelementptr i8, ptr %254, i64 8
  %119 = load double, ptr %118, align 8
  %120 = getelementptr i8, ptr %254, i64 16
  %121 = load double, ptr %120, align 8
  %122 = fsub double %117, %3
  %123 = fsub double %119, %4
  %124 = fsub double %121, %5
  %125 = getelementptr inbounds nuw i8, ptr %254, i64 24
  %126 = load double, ptr %125, align 8
  %127 = getelementptr i8, ptr %254, i64 32
  %128 = load double, ptr %127, align 8
  %129 = getelementptr i8, ptr %254, i64 40
  %130 = load double, ptr %129, align 8
  %131 = fmul double %13, %126
  %132 = fmul double %14, %128
  %133 = fadd double %131, %132
  %134 = fmul double %15, %130
  %135 = fadd double %133, %134
  %136 = fneg double %135
  %137 = fmul double %126, %126
  %138 = fmul double %128, %128
  %139 = fadd double %137, %138
  %140 = fmul double %130, %130
  %141 = fadd double %139, %140
  %142 = fadd double %141, 1.000000e-300
  %143 = fdiv double %136, %142
  %144 = fmul double %126, %143
  %145 = fadd double %13, %144
  %146 = fmul double %128, %143
  %147 = fadd double %14, %146
  %148 = fmul double %130, %143
  %149 = fadd double %15, %148
  %150 = fadd double %122, %126
  %151 = fadd double %123, %128
  %152 = fadd double %124, %130
  %153 = fmul double %122, %145
  %154 = fmul double %123, %147
  %155 = fadd double %153, %154
  %156 = fmul double %124, %149
  %157 = fadd double %156, %155
  %158 = fmul double %145, %145
  %159 = fmul double %147, %147
  %160 = fadd double %158, %159
  %161 = fmul double %149, %149
  %162 = fadd double %161, %160
  %163 = fadd double %162, 1.000000e-300
  %164 = fdiv double %157, %163
  %165 = fcmp olt double %164, 0.000000e+00
  %166 = select i1 %165, double 0.000000e+00, double %164
  %167 = fcmp ogt double %166, 1.000000e+00
  %168 = select i1 %167, double 1.000000e+00, double %166
  %169 = fmul double %13, %122
  %170 = fmul double %14, %123
  %171 = fadd double %169, %170
  %172 = fmul double %15, %124
  %173 = fadd double %171, %172
  %174 = fdiv double %173, %214
  %175 = fcmp olt double %174, 0.000000e+00
  %176 = select i1 %175, double 0.000000e+00, double %174
  %177 = fcmp ogt double %176, 1.000000e+00
  %178 = select i1 %177, double 1.000000e+00, double %176
  %179 = fmul double %13, %150
  %180 = fmul double %14, %151
  %181 = fadd double %179, %180
  %182 = fmul double %15, %152
  %183 = fadd double %181, %182
  %184 = fdiv double %183, %214
  %185 = fcmp olt double %184, 0.000000e+00
  %186 = select i1 %185, double 0.000000e+00, double %184
  %187 = fcmp ogt double %186, 1.000000e+00
  %188 = select i1 %187, double 1.000000e+00, double %186
  br label %202
189:
  %190 = phi double [ 1.000000e+00, %207 ], [ %178, %205 ], [ %188, %206 ], [ %168, %202 ]
  %191 = add nuw nsw i64 %204, 1
  %192 = fmul double %13, %190
  %193 = fadd double %3, %192
  %194 = fmul double %14, %190
  %195 = fadd double %4, %194
  %196 = fmul double %15, %190
  %197 = fadd double %5, %196
  call fastcc void @routine.1(ptr %10, ptr %254, double %193, double %195, double %197)
  %198 = load double, ptr %10, align 8
  %199 = fcmp olt double %198, 0.000000e+00
  %200 = or i1 %203, %199
  %201 = icmp eq i64 %191, 4
  br i1 %201, label %260, label %202
202:
  %203 = phi i1 [ false, %116 ], [ %200, %189 ]
  %204 = phi i64 [ 0, %116 ], [ %191, %189 ]
  switch i64 %204, label %259 [
    i64 0, label %189
    i64 2, label %206
    i64 1, label %205
    i64 3, label %207
  ]
205:
  br label %189
206:
  br label %189
207:
  br label %189
208:
  %209 = icmp eq i64 %217, %2
  br i1 %209, label %107, label %215
210:
  %211 = icmp eq i64 %251, %111
  br i1 %211, label %208, label %249
212:
  %213 = fadd double %21, 1.000000e-03
  %214 = fadd double %20, 1.000000e-300
  br label %215
215:
  %216 = phi i64 [ 0, %212 ], [ %217, %208 ]
  %217 = add nuw nsw i64 %216, 1
  %218 = getelementptr i64, ptr %1, i64 %216
  %219 = load i64, ptr %218, align 8
  %220 = inttoptr i64 %219 to ptr
  %221 = load double, ptr %220, align 8
  %222 = getelementptr i8, ptr %220, i64 8
  %223 = load double, ptr %222, align 8
  %224 = getelementptr i8, ptr %220, i64 16
  %225 = load double, ptr %224, align 8
  %226 = fsub double %221, %3
  %227 = fsub double %223, %4
  %228 = fsub double %225, %5
  %229 = getelementptr inbounds nuw i8, ptr %220, i64 24
  %230 = load double, ptr %229, align 8
  %231 = getelementptr i8, ptr %220, i64 32
  %232 = load double, ptr %231, align 8
  %233 = getelementptr i8, ptr %220, i64 40
  %234 = load double, ptr %233, align 8
  %235 = fsub double %3, %230
  %236 = fsub double %4, %232
  %237 = fsub double %5, %234
  %238 = fcmp ogt double %227, %226
  %239 = select i1 %238, double %227, double %226
  %240 = fcmp ogt double %228, %239
  %241 = select i1 %240, double %228, double %239
  %242 = fcmp ogt double %236, %235
  %243 = select i1 %242, double %236, double %235
  %244 = fcmp ogt double %237, %243
  %245 = select i1 %244, double %237, double %243
  %246 = fcmp ogt double %245, %241
  %247 = select i1 %246, double %245, double %241
  %248 = fcmp ugt double %247, %213
  br i1 %248, label %208, label %23
249:
  %250 = phi i64 [ 0, %113 ], [ %251, %210 ]
  %251 = add nuw nsw i64 %250, 1
  %252 = shl i64 %250, 6
  %253 = add i64 %252, %115
  %254 = inttoptr i64 %253 to ptr
  call fastcc void @routine.1(ptr %12, ptr %254, double %3, double %4, double %5)
  %255 = load double, ptr %12, align 8
  %256 = fcmp oge double %255, 0.000000e+00
  %257 = fcmp olt double %255, %21
  %258 = select i1 %256, i1 %257, i1 false
  br i1 %258, label %116, label %210
259:
  unreachable
260:
  br i1 %200, label %107, label %210
}
define internal fastcc void @routine.1(ptr noalias %0, ptr %1, double %2, double %3, double %4) unnamed_addr nounwind {
  %6 = load double, ptr %1, align 8
  %7 = getelementptr i8, ptr %1, i64 8
  %8 = load double, ptr %7, align 8
  %9 = getelementptr i8, ptr %1, i64 16
  %10 = load double, ptr %9, align 8
  %11 = fsub double %2, %6
  %12 = fsub double %3, %8
  %13 = fsub double %4, %10
  %14 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %15 = load double, ptr %14, align 8
  %16 = getelementptr i8, ptr %1, i64 32
  %17 = load double, ptr %16, align 8
  %18 = getelementptr i8, ptr %1, i64 40
  %19 = load double, ptr %18, align 8
  %20 = fmul double %11, %15
  %21 = fmul double %12, %17
  %22 = fadd double %20, %21
  %23 = fmul double %13, %19
  %24 = fadd double %22, %23
  %25 = fmul double %15, %15
  %26 = fmul double %17, %17
  %27 = fadd double %25, %26
  %28 = fmul double %19, %19
  %29 = fadd double %27, %28
  %30 = fadd double %29, 1.000000e-300
  %31 = fdiv double %24, %30
  %32 = fcmp olt double %31, 0.000000e+00
  %33 = select i1 %32, double 0.000000e+00, double %31
  %34 = fcmp ogt double %33, 1.000000e+00
  %35 = select i1 %34, double 1.000000e+00, double %33
  %36 = getelementptr inbounds nuw i8, ptr %1, i64 48
  %37 = load double, ptr %36, align 8
  %38 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %39 = load double, ptr %38, align 8
  %40 = fmul double %19, %35
  %41 = fsub double %13, %40
  %42 = fmul double %17, %35
  %43 = fsub double %12, %42
  %44 = fmul double %15, %35
  %45 = fsub double %11, %44
  %46 = fmul double %45, %45
  %47 = fmul double %43, %43
  %48 = fadd double %46, %47
  %49 = fmul double %41, %41
  %50 = fadd double %49, %48
  %51 = tail call double @llvm.sqrt.f64(double %50)
  %52 = fsub double %39, %37
  %53 = fmul double %52, %35
  %54 = fadd double %37, %53
  %55 = fsub double %51, %54
  store double %55, ptr %0, align 8
  ret void
}
define internal fastcc void @routine.2(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, double %9, double %10) unnamed_addr nounwind {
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
define i64 @assign_perches(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = alloca i8, align 1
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
  %31 = add i64 %0, 72
  %32 = inttoptr i64 %31 to ptr
  %33 = load i64, ptr %32, align 8
  %34 = add i64 %0, 80
  %35 = inttoptr i64 %34 to ptr
  %36 = load i64, ptr %35, align 8
  %37 = add i64 %0, 88
  %38 = inttoptr i64 %37 to ptr
  %39 = load i64, ptr %38, align 8
  %40 = add i64 %0, 96
  %41 = inttoptr i64 %40 to ptr
  %42 = load i64, ptr %41, align 8
  %43 = inttoptr i64 %6 to ptr
  %44 = inttoptr i64 %9 to ptr
  %45 = inttoptr i64 %12 to ptr
  %46 = inttoptr i64 %21 to ptr
  %47 = inttoptr i64 %24 to ptr
  %48 = inttoptr i64 %27 to ptr
  %49 = inttoptr i64 %30 to ptr
  %50 = inttoptr i64 %33 to ptr
  %51 = inttoptr i64 %36 to ptr
  store i8 0, ptr %4, align 1
  %52 = getelementptr inbounds nuw i8, ptr %43, i64 48
  %53 = load i64, ptr %52, align 1
  %54 = inttoptr i64 %53 to ptr
  %55 = load i64, ptr %43, align 1
  %56 = icmp slt i64 %55, 1
  br i1 %56, label %59, label %57
57:
  %58 = shl nuw i64 %55, 2
  tail call void @llvm.memset.p0.i64(ptr align 4 %54, i8 0, i64 %58, i1 false)
  br label %59
59:
  %60 = icmp slt i64 %42, 1
  br i1 %60, label %337, label %70
61:
  %62 = getelementptr i32, ptr %49, i64 %71
  %63 = load i32, ptr %62, align 4
  %64 = icmp sgt i32 %63, -1
  br i1 %64, label %65, label %68
65:
  %66 = zext nneg i32 %63 to i64
  %67 = getelementptr i32, ptr %54, i64 %66
  store i32 1, ptr %67, align 4
  br label %68
68:
  %69 = icmp eq i64 %42, %72
  br i1 %69, label %337, label %70
70:
  %71 = phi i64 [ %72, %68 ], [ 0, %59 ]
  %72 = add nuw nsw i64 %71, 1
  %73 = getelementptr i32, ptr %48, i64 %71
  %74 = load i32, ptr %73, align 4
  %75 = icmp eq i32 %74, 0
  br i1 %75, label %68, label %61
76:
  %77 = getelementptr inbounds nuw i8, ptr %44, i64 24
  %78 = load double, ptr %77, align 1
  %79 = sitofp i64 %18 to double
  %80 = fmul double %78, %79
  %81 = load i64, ptr %44, align 1
  %82 = getelementptr inbounds nuw i8, ptr %44, i64 8
  %83 = load i64, ptr %82, align 1
  %84 = sub i64 %83, %81
  %85 = icmp slt i64 %84, 1
  br i1 %85, label %91, label %86
86:
  %87 = shl i64 %39, 3
  %88 = fptrunc double %80 to float
  br label %456
89:
  %90 = uitofp nneg i64 %497 to double
  br label %91
91:
  %92 = phi double [ 0.000000e+00, %76 ], [ %90, %89 ]
  %93 = load i64, ptr %43, align 1
  %94 = icmp slt i64 %93, 1
  br i1 %94, label %101, label %95
95:
  %96 = getelementptr inbounds nuw i8, ptr %43, i64 72
  br label %499
97:
  %98 = load i64, ptr %44, align 1
  %99 = load i64, ptr %82, align 1
  %100 = sub i64 %99, %98
  br label %101
101:
  %102 = phi i64 [ %100, %97 ], [ %84, %91 ]
  %103 = phi i64 [ %98, %97 ], [ %81, %91 ]
  %104 = icmp slt i64 %102, 1
  br i1 %104, label %295, label %105
105:
  %106 = shl i64 %39, 3
  %107 = fptrunc double %80 to float
  %108 = getelementptr inbounds nuw i8, ptr %44, i64 16
  %109 = add nsw i64 %18, 923092219
  %110 = lshr i64 %109, 16
  %111 = and i64 %110, 65535
  %112 = xor i64 %111, %109
  %113 = mul i64 %112, 2146121005
  %114 = lshr i64 %113, 15
  %115 = and i64 %114, 131071
  %116 = xor i64 %115, %113
  %117 = mul i64 %116, 2221713035
  %118 = and i64 %117, 4294967295
  %119 = tail call i64 @llvm.smax.i64(i64 %385, i64 0)
  %120 = icmp eq i64 %119, 0
  %121 = add nsw i64 %18, 717911619
  %122 = lshr i64 %121, 16
  %123 = and i64 %122, 65535
  %124 = xor i64 %123, %121
  %125 = mul i64 %124, 2146121005
  %126 = lshr i64 %125, 15
  %127 = and i64 %126, 131071
  %128 = xor i64 %127, %125
  %129 = mul i64 %128, 2221713035
  %130 = and i64 %129, 4294967295
  %131 = getelementptr inbounds nuw i8, ptr %43, i64 72
  br label %507
132:
  %133 = fsub double %514, %384
  %134 = fsub double %517, %383
  %135 = fsub double %520, %382
  %136 = fcmp olt double %134, %133
  %137 = select i1 %136, double %134, double %133
  %138 = fcmp olt double %135, %137
  %139 = select i1 %138, double %135, double %137
  %140 = fsub double %381, %514
  %141 = fsub double %380, %517
  %142 = fsub double %379, %520
  %143 = fcmp olt double %141, %140
  %144 = select i1 %143, double %141, double %140
  %145 = fcmp olt double %142, %144
  %146 = select i1 %145, double %142, double %144
  %147 = fcmp olt double %146, %139
  %148 = select i1 %147, double %146, double %139
  %149 = fcmp ult double %148, 0.000000e+00
  br i1 %149, label %335, label %150
150:
  %151 = load i64, ptr %108, align 1
  %152 = getelementptr i32, ptr %46, i64 %509
  %153 = load i32, ptr %152, align 4
  %154 = trunc i64 %151 to i32
  %155 = add i32 %153, %154
  %156 = zext i32 %155 to i64
  %157 = lshr i64 %156, 16
  %158 = xor i64 %157, %156
  %159 = mul nuw nsw i64 %158, 2146121005
  %160 = lshr i64 %159, 15
  %161 = and i64 %160, 131071
  %162 = xor i64 %161, %159
  %163 = mul i64 %162, 2221713035
  %164 = and i64 %163, 4294967295
  %165 = xor i64 %164, %118
  %166 = lshr i64 %165, 16
  %167 = xor i64 %118, %166
  %168 = xor i64 %167, %164
  %169 = lshr i64 %168, 16
  %170 = xor i64 %169, %168
  %171 = mul nuw nsw i64 %170, 2146121005
  %172 = lshr i64 %171, 15
  %173 = and i64 %172, 131071
  %174 = xor i64 %173, %171
  %175 = mul i64 %174, 2221713035
  %176 = and i64 %175, 4294967295
  %177 = lshr i64 %176, 24
  %178 = lshr i64 %176, 8
  %179 = xor i64 %177, %178
  %180 = uitofp nneg i64 %179 to double
  %181 = fmul double %180, 0x3E70000000000000
  %182 = fmul double %92, %181
  %183 = fcmp ult double %182, 2.560000e+02
  br i1 %183, label %184, label %335
184:
  br i1 %120, label %530, label %185
185:
  %186 = load i64, ptr %352, align 1
  %187 = load i64, ptr %353, align 1
  br label %188
188:
  %189 = phi double [ 0x7FF0000000000000, %185 ], [ %247, %188 ]
  %190 = phi i64 [ 0, %185 ], [ %246, %188 ]
  %191 = phi i64 [ 0, %185 ], [ %192, %188 ]
  %192 = add nuw nsw i64 %191, 1
  %193 = mul i64 %191, 24
  %194 = add i64 %193, %187
  %195 = inttoptr i64 %194 to ptr
  %196 = load i64, ptr %195, align 1
  %197 = shl i64 %196, 6
  %198 = add i64 %197, %186
  %199 = inttoptr i64 %198 to ptr
  %200 = load double, ptr %199, align 8
  %201 = getelementptr i8, ptr %199, i64 8
  %202 = load double, ptr %201, align 8
  %203 = getelementptr i8, ptr %199, i64 16
  %204 = load double, ptr %203, align 8
  %205 = fsub double %514, %200
  %206 = fsub double %517, %202
  %207 = fsub double %520, %204
  %208 = getelementptr inbounds nuw i8, ptr %199, i64 24
  %209 = load double, ptr %208, align 8
  %210 = getelementptr i8, ptr %199, i64 32
  %211 = load double, ptr %210, align 8
  %212 = getelementptr i8, ptr %199, i64 40
  %213 = load double, ptr %212, align 8
  %214 = fsub double %209, %200
  %215 = fsub double %211, %202
  %216 = fsub double %213, %204
  %217 = fmul double %205, %214
  %218 = fmul double %206, %215
  %219 = fadd double %217, %218
  %220 = fmul double %207, %216
  %221 = fadd double %219, %220
  %222 = fmul double %214, %214
  %223 = fmul double %215, %215
  %224 = fadd double %222, %223
  %225 = fmul double %216, %216
  %226 = fadd double %224, %225
  %227 = fadd double %226, 1.000000e-300
  %228 = fdiv double %221, %227
  %229 = fcmp olt double %228, 0.000000e+00
  %230 = select i1 %229, double 0.000000e+00, double %228
  %231 = fcmp ogt double %230, 1.000000e+00
  %232 = fneg double %230
  %233 = select i1 %231, double -1.000000e+00, double %232
  %234 = fmul double %214, %233
  %235 = fadd double %205, %234
  %236 = fmul double %215, %233
  %237 = fadd double %206, %236
  %238 = fmul double %216, %233
  %239 = fadd double %207, %238
  %240 = fmul double %235, %235
  %241 = fmul double %237, %237
  %242 = fadd double %240, %241
  %243 = fmul double %239, %239
  %244 = fadd double %243, %242
  %245 = fcmp olt double %244, %189
  %246 = select i1 %245, i64 %191, i64 %190
  %247 = select i1 %245, double %244, double %189
  %248 = icmp eq i64 %385, %192
  br i1 %248, label %528, label %188
249:
  %250 = load i64, ptr %353, align 1
  %251 = add i64 %250, %531
  %252 = inttoptr i64 %251 to ptr
  %253 = xor i64 %164, %130
  %254 = lshr i64 %253, 16
  %255 = xor i64 %130, %254
  %256 = xor i64 %255, %164
  %257 = lshr i64 %256, 16
  %258 = xor i64 %257, %256
  %259 = mul nuw nsw i64 %258, 2146121005
  %260 = lshr i64 %259, 15
  %261 = and i64 %260, 131071
  %262 = xor i64 %261, %259
  %263 = mul i64 %262, 2221713035
  %264 = and i64 %263, 4294967295
  %265 = lshr i64 %264, 24
  %266 = lshr i64 %264, 8
  %267 = xor i64 %265, %266
  %268 = uitofp nneg i64 %267 to double
  %269 = fmul double %268, 0x3E70000000000000
  %270 = getelementptr inbounds nuw i8, ptr %252, i64 16
  %271 = load i64, ptr %270, align 1
  %272 = sitofp i64 %271 to double
  %273 = fmul double %269, %272
  %274 = fptosi double %273 to i64
  %275 = load i64, ptr %131, align 1
  %276 = load i64, ptr %345, align 1
  %277 = inttoptr i64 %276 to ptr
  %278 = getelementptr inbounds nuw i8, ptr %252, i64 8
  %279 = load i64, ptr %278, align 1
  %280 = getelementptr i32, ptr %277, i64 %279
  %281 = getelementptr i32, ptr %280, i64 %274
  %282 = load i32, ptr %281, align 4
  %283 = sext i32 %282 to i64
  %284 = shl nsw i64 %283, 4
  %285 = add i64 %284, %275
  %286 = inttoptr i64 %285 to ptr
  %287 = load i64, ptr %286, align 1
  %288 = icmp eq i64 %287, -1
  br i1 %288, label %293, label %289
289:
  %290 = getelementptr inbounds nuw i8, ptr %286, i64 8
  %291 = load double, ptr %290, align 1
  %292 = fcmp une double %181, %291
  br i1 %292, label %536, label %538
293:
  store i64 %509, ptr %286, align 1
  %294 = getelementptr inbounds nuw i8, ptr %286, i64 8
  store double %181, ptr %294, align 1
  br label %335
295:
  %296 = load i64, ptr %43, align 1
  %297 = icmp slt i64 %296, 1
  br i1 %297, label %572, label %298
298:
  %299 = getelementptr inbounds nuw i8, ptr %43, i64 72
  %300 = shl i64 %39, 3
  %301 = getelementptr inbounds nuw i8, ptr %43, i64 8
  %302 = getelementptr inbounds nuw i8, ptr %43, i64 40
  %303 = getelementptr inbounds nuw i8, ptr %44, i64 40
  %304 = getelementptr inbounds nuw i8, ptr %44, i64 48
  %305 = fadd double %80, 8.000000e+00
  br label %542
306:
  %307 = getelementptr float, ptr %47, i64 %549
  %308 = load float, ptr %307, align 4
  %309 = fpext float %308 to double
  %310 = getelementptr float, ptr %307, i64 %39
  %311 = load float, ptr %310, align 4
  %312 = fpext float %311 to double
  %313 = getelementptr i8, ptr %307, i64 %300
  %314 = load float, ptr %313, align 4
  %315 = fpext float %314 to double
  %316 = load i64, ptr %301, align 1
  %317 = inttoptr i64 %316 to ptr
  %318 = load i64, ptr %43, align 1
  %319 = getelementptr float, ptr %317, i64 %543
  %320 = load float, ptr %319, align 4
  %321 = fpext float %320 to double
  %322 = getelementptr float, ptr %319, i64 %318
  %323 = load float, ptr %322, align 4
  %324 = fpext float %323 to double
  %325 = shl i64 %318, 3
  %326 = getelementptr i8, ptr %319, i64 %325
  %327 = load float, ptr %326, align 4
  %328 = fpext float %327 to double
  %329 = load double, ptr %302, align 1
  %330 = fadd double %329, %324
  store i8 0, ptr %4, align 1
  call fastcc void @routine.0(ptr %4, ptr %45, i64 %15, double %309, double %312, double %315, double %321, double %330, double %328)
  %331 = load i8, ptr %4, align 1
  %332 = icmp eq i8 %331, 0
  br i1 %332, label %551, label %333
333:
  %334 = icmp eq i64 %544, %296
  br i1 %334, label %572, label %542
335:
  %336 = icmp samesign ugt i64 %508, 1
  br i1 %336, label %507, label %295
337:
  %338 = getelementptr inbounds nuw i8, ptr %44, i64 32
  %339 = load double, ptr %338, align 1
  %340 = getelementptr inbounds nuw i8, ptr %43, i64 16
  %341 = load i64, ptr %340, align 1
  %342 = inttoptr i64 %341 to ptr
  %343 = load i64, ptr %52, align 1
  %344 = inttoptr i64 %343 to ptr
  %345 = getelementptr inbounds nuw i8, ptr %43, i64 56
  %346 = load i64, ptr %345, align 1
  %347 = inttoptr i64 %346 to ptr
  %348 = getelementptr inbounds nuw i8, ptr %43, i64 32
  %349 = load i64, ptr %348, align 1
  %350 = icmp slt i64 %349, 1
  br i1 %350, label %572, label %351
351:
  %352 = getelementptr inbounds nuw i8, ptr %43, i64 24
  %353 = getelementptr inbounds nuw i8, ptr %43, i64 64
  br label %387
354:
  %355 = icmp eq i64 %422, %388
  br i1 %355, label %377, label %356
356:
  %357 = load i64, ptr %353, align 1
  %358 = mul i64 %389, 24
  %359 = add i64 %357, %358
  %360 = inttoptr i64 %359 to ptr
  %361 = sub nsw i64 %422, %388
  store i64 %396, ptr %360, align 1
  %362 = getelementptr inbounds nuw i8, ptr %360, i64 8
  store i64 %388, ptr %362, align 1
  %363 = getelementptr inbounds nuw i8, ptr %360, i64 16
  store i64 %361, ptr %363, align 1
  %364 = load double, ptr %401, align 8
  %365 = getelementptr i8, ptr %401, i64 8
  %366 = load double, ptr %365, align 8
  %367 = getelementptr i8, ptr %401, i64 16
  %368 = load double, ptr %367, align 8
  %369 = getelementptr inbounds nuw i8, ptr %401, i64 24
  %370 = load double, ptr %369, align 8
  %371 = getelementptr i8, ptr %401, i64 32
  %372 = load double, ptr %371, align 8
  %373 = getelementptr i8, ptr %401, i64 40
  %374 = load double, ptr %373, align 8
  br label %424
375:
  %376 = add nsw i64 %389, 1
  br label %377
377:
  %378 = phi i64 [ %388, %354 ], [ %422, %375 ], [ %388, %387 ]
  %379 = phi double [ %395, %354 ], [ %453, %375 ], [ %395, %387 ]
  %380 = phi double [ %394, %354 ], [ %450, %375 ], [ %394, %387 ]
  %381 = phi double [ %393, %354 ], [ %447, %375 ], [ %393, %387 ]
  %382 = phi double [ %392, %354 ], [ %444, %375 ], [ %392, %387 ]
  %383 = phi double [ %391, %354 ], [ %441, %375 ], [ %391, %387 ]
  %384 = phi double [ %390, %354 ], [ %438, %375 ], [ %390, %387 ]
  %385 = phi i64 [ %389, %354 ], [ %376, %375 ], [ %389, %387 ]
  %386 = icmp eq i64 %397, %349
  br i1 %386, label %454, label %387
387:
  %388 = phi i64 [ 0, %351 ], [ %378, %377 ]
  %389 = phi i64 [ 0, %351 ], [ %385, %377 ]
  %390 = phi double [ 0x7FF0000000000000, %351 ], [ %384, %377 ]
  %391 = phi double [ 0x7FF0000000000000, %351 ], [ %383, %377 ]
  %392 = phi double [ 0x7FF0000000000000, %351 ], [ %382, %377 ]
  %393 = phi double [ 0xFFF0000000000000, %351 ], [ %381, %377 ]
  %394 = phi double [ 0xFFF0000000000000, %351 ], [ %380, %377 ]
  %395 = phi double [ 0xFFF0000000000000, %351 ], [ %379, %377 ]
  %396 = phi i64 [ 0, %351 ], [ %397, %377 ]
  %397 = add nuw nsw i64 %396, 1
  %398 = load i64, ptr %352, align 1
  %399 = shl i64 %396, 6
  %400 = add i64 %398, %399
  %401 = inttoptr i64 %400 to ptr
  %402 = getelementptr inbounds nuw i8, ptr %401, i64 56
  %403 = load i64, ptr %402, align 1
  %404 = icmp slt i64 %403, 1
  br i1 %404, label %377, label %405
405:
  %406 = getelementptr inbounds nuw i8, ptr %401, i64 48
  %407 = load i64, ptr %406, align 1
  br label %408
408:
  %409 = phi i64 [ %422, %408 ], [ %388, %405 ]
  %410 = phi i64 [ %412, %408 ], [ %403, %405 ]
  %411 = phi i64 [ %413, %408 ], [ %407, %405 ]
  %412 = add nsw i64 %410, -1
  %413 = add i64 %411, 1
  %414 = getelementptr i32, ptr %342, i64 %411
  %415 = load i32, ptr %414, align 4
  %416 = getelementptr i32, ptr %347, i64 %409
  store i32 %415, ptr %416, align 4
  %417 = sext i32 %415 to i64
  %418 = getelementptr i32, ptr %344, i64 %417
  %419 = load i32, ptr %418, align 4
  %420 = icmp eq i32 %419, 0
  %421 = zext i1 %420 to i64
  %422 = add nsw i64 %409, %421
  %423 = icmp samesign ugt i64 %410, 1
  br i1 %423, label %408, label %354
424:
  %425 = phi double [ %390, %356 ], [ %438, %424 ]
  %426 = phi double [ %391, %356 ], [ %441, %424 ]
  %427 = phi double [ %392, %356 ], [ %444, %424 ]
  %428 = phi double [ %393, %356 ], [ %447, %424 ]
  %429 = phi double [ %394, %356 ], [ %450, %424 ]
  %430 = phi double [ %395, %356 ], [ %453, %424 ]
  %431 = phi i1 [ true, %356 ], [ false, %424 ]
  %432 = phi i1 [ false, %356 ], [ true, %424 ]
  %433 = select i1 %432, double %370, double %364
  %434 = select i1 %432, double %372, double %366
  %435 = select i1 %432, double %374, double %368
  %436 = fsub double %433, %339
  %437 = fcmp olt double %436, %425
  %438 = select i1 %437, double %436, double %425
  %439 = fsub double %434, %339
  %440 = fcmp olt double %439, %426
  %441 = select i1 %440, double %439, double %426
  %442 = fsub double %435, %339
  %443 = fcmp olt double %442, %427
  %444 = select i1 %443, double %442, double %427
  %445 = fadd double %339, %433
  %446 = fcmp ogt double %445, %428
  %447 = select i1 %446, double %445, double %428
  %448 = fadd double %339, %434
  %449 = fcmp ogt double %448, %429
  %450 = select i1 %449, double %448, double %429
  %451 = fadd double %339, %435
  %452 = fcmp ogt double %451, %430
  %453 = select i1 %452, double %451, double %430
  br i1 %431, label %424, label %375
454:
  %455 = icmp eq i64 %385, 0
  br i1 %455, label %572, label %76
456:
  %457 = phi i64 [ 0, %86 ], [ %497, %456 ]
  %458 = phi i64 [ %84, %86 ], [ %460, %456 ]
  %459 = phi i64 [ %81, %86 ], [ %461, %456 ]
  %460 = add nsw i64 %458, -1
  %461 = add i64 %459, 1
  %462 = getelementptr float, ptr %47, i64 %459
  %463 = getelementptr i8, ptr %462, i64 %87
  %464 = load float, ptr %463, align 4
  %465 = fpext float %464 to double
  %466 = getelementptr float, ptr %462, i64 %39
  %467 = load float, ptr %466, align 4
  %468 = fpext float %467 to double
  %469 = load float, ptr %462, align 4
  %470 = fpext float %469 to double
  %471 = fsub double %470, %384
  %472 = fsub double %468, %383
  %473 = fsub double %465, %382
  %474 = fcmp olt double %472, %471
  %475 = select i1 %474, double %472, double %471
  %476 = fcmp olt double %473, %475
  %477 = select i1 %476, double %473, double %475
  %478 = fsub double %381, %470
  %479 = fsub double %380, %468
  %480 = fsub double %379, %465
  %481 = fcmp olt double %479, %478
  %482 = select i1 %481, double %479, double %478
  %483 = fcmp olt double %480, %482
  %484 = select i1 %483, double %480, double %482
  %485 = fcmp olt double %484, %477
  %486 = select i1 %485, double %484, double %477
  %487 = fcmp oge double %486, 0.000000e+00
  %488 = getelementptr i32, ptr %48, i64 %459
  %489 = load i32, ptr %488, align 4
  %490 = getelementptr float, ptr %50, i64 %459
  %491 = load float, ptr %490, align 4
  %492 = icmp eq i32 %489, 0
  %493 = fcmp ole float %491, %88
  %494 = and i1 %492, %493
  %495 = and i1 %494, %487
  %496 = zext i1 %495 to i64
  %497 = add nuw nsw i64 %457, %496
  %498 = icmp samesign ugt i64 %458, 1
  br i1 %498, label %456, label %89
499:
  %500 = phi i64 [ 0, %95 ], [ %501, %499 ]
  %501 = add nuw nsw i64 %500, 1
  %502 = shl i64 %500, 4
  %503 = load i64, ptr %96, align 1
  %504 = add i64 %503, %502
  %505 = inttoptr i64 %504 to ptr
  store i64 -1, ptr %505, align 1
  %506 = icmp eq i64 %501, %93
  br i1 %506, label %97, label %499
507:
  %508 = phi i64 [ %102, %105 ], [ %510, %335 ]
  %509 = phi i64 [ %103, %105 ], [ %511, %335 ]
  %510 = add nsw i64 %508, -1
  %511 = add i64 %509, 1
  %512 = getelementptr float, ptr %47, i64 %509
  %513 = load float, ptr %512, align 4
  %514 = fpext float %513 to double
  %515 = getelementptr float, ptr %512, i64 %39
  %516 = load float, ptr %515, align 4
  %517 = fpext float %516 to double
  %518 = getelementptr i8, ptr %512, i64 %106
  %519 = load float, ptr %518, align 4
  %520 = fpext float %519 to double
  %521 = getelementptr i32, ptr %48, i64 %509
  %522 = load i32, ptr %521, align 4
  %523 = getelementptr float, ptr %50, i64 %509
  %524 = load float, ptr %523, align 4
  %525 = icmp eq i32 %522, 0
  %526 = fcmp ole float %524, %107
  %527 = and i1 %525, %526
  br i1 %527, label %132, label %335
528:
  %529 = mul i64 %246, 24
  br label %530
530:
  %531 = phi i64 [ 0, %184 ], [ %529, %528 ]
  %532 = phi double [ 0x7FF0000000000000, %184 ], [ %247, %528 ]
  %533 = tail call double @llvm.sqrt.f64(double %532)
  %534 = load double, ptr %338, align 1
  %535 = fcmp ogt double %533, %534
  br i1 %535, label %335, label %249
536:
  %537 = fcmp olt double %181, %291
  br i1 %537, label %293, label %335
538:
  %539 = getelementptr i32, ptr %46, i64 %287
  %540 = load i32, ptr %539, align 4
  %541 = icmp slt i32 %153, %540
  br i1 %541, label %293, label %335
542:
  %543 = phi i64 [ 0, %298 ], [ %544, %333 ]
  %544 = add nuw nsw i64 %543, 1
  %545 = load i64, ptr %299, align 1
  %546 = shl i64 %543, 4
  %547 = add i64 %545, %546
  %548 = inttoptr i64 %547 to ptr
  %549 = load i64, ptr %548, align 1
  %550 = icmp eq i64 %549, -1
  br i1 %550, label %333, label %306
551:
  %552 = fsub double %328, %315
  %553 = fsub double %324, %312
  %554 = fsub double %321, %309
  %555 = fmul double %554, %554
  %556 = fmul double %553, %553
  %557 = fadd double %555, %556
  %558 = fmul double %552, %552
  %559 = fadd double %557, %558
  %560 = tail call double @llvm.sqrt.f64(double %559)
  %561 = load double, ptr %303, align 1
  %562 = fdiv double %560, %561
  %563 = load double, ptr %304, align 1
  %564 = fadd double %562, %563
  %565 = getelementptr i32, ptr %48, i64 %549
  store i32 1, ptr %565, align 4
  %566 = trunc i64 %543 to i32
  %567 = getelementptr i32, ptr %49, i64 %549
  store i32 %566, ptr %567, align 4
  %568 = fmul double %564, 2.000000e+00
  %569 = fadd double %305, %568
  %570 = fptrunc double %569 to float
  %571 = getelementptr float, ptr %51, i64 %549
  store float %570, ptr %571, align 4
  br label %333
572:
  ret i64 0
}
declare i64 @llvm.smax.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
